package org.qrc4j.report;

import java.util.ArrayList;
import java.util.List;

/// A report in the making.
final class ReportBuilder {
    private final String title;
    private final List<Report.Element> elements = new ArrayList<>();

    ReportBuilder(String title) {
        this.title = title;
    }

    private ReportBuilder add(Report.Element element) {
        elements.add(element);
        return this;
    }

    ReportBuilder heading(String heading) {
        return add(new Report.Heading(heading));
    }

    /// For the page alone.
    ReportBuilder paragraph(String paragraph) {
        return add(new Report.Paragraph(paragraph, false));
    }

    /// For the page and the terminal.
    ReportBuilder note(String note) {
        return add(new Report.Paragraph(note, true));
    }

    ReportBuilder table(Table table) {
        return table.rows().isEmpty() ? this : add(table);
    }

    /// A plot with nothing in it is left out.
    ReportBuilder figure(String name, Plot plot, String caption) {
        return plot.isEmpty() ? this : add(new Report.Drawing(name, plot.svg(name), plot.csv(), caption, plot.form()));
    }

    Report build() {
        return build(true);
    }

    Report build(boolean holds) {
        return new Report(title, elements, holds);
    }
}
