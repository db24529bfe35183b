package org.qrc4j.cli.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.qrc4j.Resources;
import org.qrc4j.cli.files.ResultFolder;

/// A report in the making: one HTML page that needs no other file, and what the terminal shows of it.
public final class Page {
    private final String title;
    private final StringBuilder html = new StringBuilder();
    private final StringBuilder text = new StringBuilder();
    /// The SVG of each figure, by file name.
    private final Map<String, String> figures = new LinkedHashMap<>();

    Page(String title) {
        this.title = title;
    }

    /// Loads the drawing libraries on a core that would idle while a command starts, so that its end is shorter.
    public static void prepare() {
        Thread.ofPlatform().daemon().start(() -> {
            var line = new Charts.Line("a", 0, List.of(new Charts.Mark(0, 0, 0, 1), new Charts.Mark(1, 1, 0, 1)));
            try {
                var _ = Pdf.of(Charts.lines(List.of(line), Scale.linear("x"), Scale.linear("y"))
                        .svg("a"));
            } catch (RuntimeException | LinkageError _) {
                // The real figures will meet the same fault, and report it.
            }
        });
    }

    Page heading(String heading) {
        html.append("<h2>").append(Format.html(heading)).append("</h2>\n");
        return this;
    }

    /// For the page alone.
    Page paragraph(String paragraph) {
        html.append("<p>").append(Format.html(paragraph)).append("</p>\n");
        return this;
    }

    /// For the page and the terminal.
    Page note(String note) {
        text.append(note).append("\n\n");
        return paragraph(note);
    }

    Page table(Table table) {
        text.append(table.text()).append('\n');
        html.append(table.html());
        return this;
    }

    /// @param name made of letters, digits and dashes
    Page figure(String name, Plot plot, String caption) {
        if (!plot.isEmpty()) {
            String svg = plot.svg(name);
            figures.put(name, svg);
            html.append(
                    "<figure>%s<figcaption>%s <a href=\"figures/%s.svg\">SVG</a> <a href=\"figures/%s.pdf\">PDF</a></figcaption></figure>\n"
                            .formatted(svg, Format.html(caption), name, name));
        }
        return this;
    }

    /// The tables and notes, for a terminal.
    public String text() {
        return text.toString();
    }

    /// Writes `report.html` and `figures/`.
    public void write(ResultFolder folder) {
        String page = Resources.text(Page.class, "page.html");
        folder.write("report.html", page.formatted(Format.html(title), html, Resources.version()));
        figures.forEach((name, svg) -> folder.write("figures/" + name + ".svg", svg));
        // Only the drawing is shared out, so that nothing is written once a file has been refused.
        figures.entrySet().parallelStream()
                .map(figure -> Map.entry(figure.getKey(), Pdf.of(figure.getValue())))
                .toList()
                .forEach(pdf -> folder.write("figures/" + pdf.getKey() + ".pdf", out -> out.write(pdf.getValue())));
    }
}
