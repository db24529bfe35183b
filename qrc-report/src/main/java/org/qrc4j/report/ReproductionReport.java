package org.qrc4j.report;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.qrc4j.io.results.Csv;
import org.qrc4j.io.results.ResultFolder;
import org.qrc4j.model.Design;
import org.qrc4j.paper.Claim;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Findings;
import org.qrc4j.paper.Study;
import org.qrc4j.statistics.Estimate;

/// The report of `qrc reproduce`.
public final class ReproductionReport {
    private ReproductionReport() {}

    /// The studies, for a user who has named none.
    public static String catalogue(List<Study> studies) {
        List<List<String>> rows = studies.stream()
                .map(study -> List.of(study.name(), duration(study.seconds()), study.question()))
                .toList();
        String total = duration(studies.stream().mapToInt(Study::seconds).sum());
        return new Table(
                        "Name one or more studies, or all (about " + total + ").",
                        List.of("study", "on two cores", "question"),
                        rows)
                .text();
    }

    private static String duration(int seconds) {
        return seconds < 120 ? seconds + " s" : Math.round(seconds / 60.0) + " min";
    }

    /// `summary.csv`: a row per claim.
    public static void writeSummary(ResultFolder folder, List<Findings> all) {
        Csv.write(
                folder,
                "summary.csv",
                "study,claim,published,ours,holds,source,our_check",
                all.stream()
                        .flatMap(findings -> findings.claims().stream()
                                .map(claim -> List.of(
                                        findings.study().name(),
                                        claim.statement(),
                                        claim.published() ? claim.expected() : "",
                                        claim.ours(),
                                        claim.holds() ? 1 : 0,
                                        claim.published() ? "authors" : "ours",
                                        claim.published() ? "" : claim.expected()))));
    }

    public static Report of(List<Findings> all) {
        var page = new ReportBuilder("Reproduction of Baumann et al., arXiv:2608.14181");
        page.paragraph(
                "Every number in the column headed ours was computed in this run, searches and calibrations included. A claim holds if ours rounds to"
                        + " the published value, or lies within the difference that it states. Where the authors give no number, it is held to a check of our own. A gain is over local loss unless it says otherwise, and positive is better.");
        List<Figure.FigureData> controls =
                all.stream().flatMap(findings -> findings.controls().stream()).toList();
        if (controls.size() > 1) {
            draw(
                    page,
                    "controls",
                    new Figure(
                            Figure.Kind.FOREST,
                            "The gain of collective over local loss under each control, with 95% intervals.",
                            "Gain in stm",
                            "",
                            controls));
        }
        for (Findings findings : all) {
            Study study = findings.study();
            page.heading(study.name())
                    .table(new Table(
                            study.name() + ": " + study.question(),
                            List.of("claim", "published", "our own check", "ours", "verdict"),
                            findings.claims().stream()
                                    .map(claim -> List.of(
                                            claim.statement(),
                                            claim.published() ? claim.expected() : "",
                                            claim.published() ? "" : claim.expected(),
                                            claim.ours(),
                                            claim.holds() ? "holds" : "FAILS"))
                                    .toList()));
            findings.caveats().forEach(caveat -> page.note("Caveat: " + caveat));
            IntStream.range(0, findings.figures().size())
                    .forEach(k -> draw(
                            page,
                            study.name() + "-" + (k + 1),
                            findings.figures().get(k)));
        }
        List<Claim> claims =
                all.stream().flatMap(findings -> findings.claims().stream()).toList();
        List<String> failing = all.stream()
                .filter(findings -> !findings.holds())
                .map(findings -> findings.study().name())
                .toList();
        return page.heading("Verdict")
                .note(claims.stream().filter(Claim::holds).count() + " of " + Format.plural(claims.size(), "claim")
                        + " hold. Of these claims, "
                        + claims.stream().filter(Claim::published).count() + " are the authors' and "
                        + claims.stream().filter(claim -> !claim.published()).count() + " are checks of our own."
                        + (failing.isEmpty() ? "" : " Some FAIL in " + String.join(", ", failing) + "."))
                .build(failing.isEmpty());
    }

    private static void draw(ReportBuilder page, String name, Figure figure) {
        List<Figure.FigureData> series = figure.series();
        List<String> presets = Design.presets().stream().map(Design::name).toList();
        // A design keeps its colour from figure to figure, and other series take the colours that are left.
        List<Integer> own = series.stream()
                .map(one -> presets.indexOf(figure.kind() == Figure.Kind.FOREST ? "collective" : one.name()))
                .toList();
        Iterator<Integer> spare =
                IntStream.iterate(0, k -> k + 1).filter(k -> !own.contains(k)).iterator();
        List<Integer> colours = new ArrayList<>();
        own.forEach(colour -> colours.add(colour >= 0 ? colour : spare.next()));
        Supplier<List<Charts.Row>> rows = () -> IntStream.range(0, series.size())
                .mapToObj(k -> row(series.get(k), colours.get(k)))
                .toList();
        Supplier<List<Charts.Curve>> lines = () -> IntStream.range(0, series.size())
                .mapToObj(k -> line(series.get(k), colours.get(k), figure.kind() == Figure.Kind.LINES))
                .toList();
        List<Double> positions = List.copyOf(series.getFirst().values().keySet());
        // Delays, lags and sizes count up one by one, and stay on a linear axis however far they go.
        Scale across = positions.getLast() - positions.getFirst() == positions.size() - 1
                ? Scale.linear(figure.across())
                : Scale.of(figure.across(), positions);
        Plot plot = switch (figure.kind()) {
            case DOTS -> Charts.strip(rows.get(), Scale.linear(figure.axis()));
            case FOREST -> Charts.forest(rows.get(), Scale.linear(figure.axis()));
            case LINES -> Charts.lines(lines.get(), across, Scale.linear(figure.axis()));
            case LOG_LINES -> Charts.lines(lines.get(), across, Scale.log(figure.axis()));
        };
        page.figure(name, plot, figure.caption());
    }

    private static Estimate estimate(List<Double> values) {
        return Estimate.of(values.stream().mapToDouble(Double::doubleValue).toArray());
    }

    private static Charts.Row row(Figure.FigureData series, int colour) {
        List<Double> values = series.values().firstEntry().getValue();
        return new Charts.Row(
                series.name(),
                colour,
                values,
                List.of(),
                estimate(values).mean(),
                estimate(values).interval());
    }

    private static Charts.Curve line(Figure.FigureData series, int colour, boolean banded) {
        return new Charts.Curve(
                series.name(),
                colour,
                series.values().entrySet().stream()
                        .map(at -> banded
                                ? Charts.Mark.of(at.getKey(), estimate(at.getValue()))
                                : new Charts.Mark(
                                        at.getKey(), estimate(at.getValue()).mean()))
                        .toList());
    }
}
