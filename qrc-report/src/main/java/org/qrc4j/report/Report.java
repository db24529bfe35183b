package org.qrc4j.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.qrc4j.Internal;
import org.qrc4j.Resources;
import org.qrc4j.io.results.Csv;
import org.qrc4j.io.results.ResultFolder;

/// What a run found, for people: notes, tables and figures in order.
///
/// @param title that of its page
/// @param elements its parts, in order
/// @param holds false if a claim that the run was to check has failed
public record Report(String title, List<Element> elements, boolean holds) {
    /// One part of a report.
    public sealed interface Element permits Heading, Paragraph, Table, Drawing {}

    /// The start of a section.
    ///
    /// @param text its name
    public record Heading(String text) implements Element {}

    /// Some sentences.
    ///
    /// @param text those sentences
    /// @param essential whether a terminal shows them too
    public record Paragraph(String text, boolean essential) implements Element {}

    /// A figure.
    ///
    /// @param name that of its files, made of letters, digits and dashes
    /// @param svg the drawing
    /// @param csv the numbers that it shows, a row for each mark
    /// @param caption what it shows
    /// @param form `strip`, `forest`, `lines`, `scatter` or `heat-map`, followed by `log-x`, `log-y` or `signed` if
    /// that holds
    public record Drawing(String name, String svg, String csv, String caption, String form) implements Element {
        /// The drawing as a vector PDF of the same size.
        public byte[] pdf() {
            return Pdf.of(svg);
        }
    }

    /// Copies the list.
    public Report {
        elements = List.copyOf(elements);
    }

    /// Loads the drawing libraries on a core that would idle while a command starts, so that its end is shorter.
    @Internal
    public static void prepare() {
        Thread.ofPlatform().daemon().start(() -> {
            var line = new Charts.Curve("a", 0, List.of(new Charts.Mark(0, 0, 0, 1), new Charts.Mark(1, 1, 0, 1)));
            try {
                var _ = Pdf.of(Charts.lines(List.of(line), Scale.linear("x"), Scale.linear("y"))
                        .svg("a"));
            } catch (RuntimeException | LinkageError _) {
                // The real figures will meet the same fault, and report it.
            }
        });
    }

    /// The tables and the essential paragraphs, for a terminal.
    public String text() {
        return elements.stream()
                .map(element -> switch (element) {
                    case Paragraph(String text, boolean essential) when essential -> text + "\n\n";
                    case Table table -> table.text() + "\n";
                    default -> "";
                })
                .collect(Collectors.joining());
    }

    /// One page that needs no other file.
    public String html() {
        String body = elements.stream()
                .map(element -> switch (element) {
                    case Heading(String text) -> "<h2>" + Format.html(text) + "</h2>\n";
                    case Paragraph paragraph -> "<p>" + Format.html(paragraph.text) + "</p>\n";
                    case Table table -> table.html();
                    case Drawing(String name, String svg, String _, String caption, String _) ->
                        "<figure>%s<figcaption>%s <a href=\"figures/%s.svg\">SVG</a> <a href=\"figures/%s.pdf\">PDF</a> <a href=\"figures/%s.csv\">CSV</a></figcaption></figure>\n"
                                .formatted(svg, Format.html(caption), name, name, name);
                })
                .collect(Collectors.joining());
        return Resources.text(Report.class, "page.html").formatted(Format.html(title), body, Resources.version());
    }

    /// Its figures, in order.
    public List<Drawing> drawings() {
        return elements.stream()
                .filter(Drawing.class::isInstance)
                .map(Drawing.class::cast)
                .toList();
    }

    /// Its files but the PDFs, by their names in a result folder.
    @Internal
    public Map<String, String> texts() {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("report.html", html());
        drawings().forEach(drawing -> files.put("figures/" + drawing.name + ".svg", drawing.svg));
        drawings().forEach(drawing -> files.put("figures/" + drawing.name + ".csv", drawing.csv));
        files.put(
                "figures.csv",
                Csv.text(
                        List.of("name", "form", "caption"),
                        drawings().stream().map(drawing -> List.of(drawing.name, drawing.form, drawing.caption))));
        return files;
    }

    /// Writes `report.html` and `figures/`.
    public void write(ResultFolder folder) {
        texts().forEach(folder::write);

        // Only the drawing is shared out, so that nothing is written once a file has been refused.
        drawings().parallelStream()
                .map(drawing -> Map.entry(drawing.name, drawing.pdf()))
                .toList()
                .forEach(pdf -> folder.write("figures/" + pdf.getKey() + ".pdf", out -> out.write(pdf.getValue())));
    }
}
