package org.qrc4j.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.design.CouplingSpace;
import org.qrc4j.design.Designed;
import org.qrc4j.experiment.Setup;
import org.qrc4j.io.results.Csv;
import org.qrc4j.io.results.ResultFolder;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Kossakowski;
import org.qrc4j.model.Model;
import org.qrc4j.model.Register;
import org.qrc4j.operator.Ladder;
import org.qrc4j.statistics.Estimate;
import org.qrc4j.task.Task;

/// The report of `qrc design`.
public final class DesignReport {
    private static final int MOST_DRAWN = 4;
    private static final int MOST_STARTS = 10;
    private static final int MOST_TERMS = 30;

    private final Designed designed;
    private final Setup setup;
    private final List<Task> objective;
    private final ReportBuilder page = new ReportBuilder("Designed couplings");

    private DesignReport(Designed designed) {
        this.designed = designed;
        setup = designed.results().selections().getFirst().setup();
        objective = setup.tasks().stream()
                .filter(task -> designed.search().weight(task) > 0)
                .toList();
    }

    public static Report of(Designed designed) {
        return new DesignReport(designed).build();
    }

    private Report build() {
        int ensemble = designed.search().ensemble();
        page.note("Designed for " + objective.stream().map(Task::name).collect(Collectors.joining(" and "))
                + (ensemble > 0
                        ? " on " + Format.plural(ensemble, "reservoir") + ", and tested on others."
                        : " on each reservoir, and tested on inputs that the search has not seen.")
                + " Each design was seen to forget its initial state. design.toml has the result." + aims());
        page.heading("What to build").table(terms()).table(numbers());
        new ShotsSection(designed, objective.getFirst()).addTo(page);
        page.heading("The designs").table(designs());
        designed.designs().stream()
                .filter(design -> !model(design).jumps().isEmpty())
                .limit(MOST_DRAWN)
                .forEach(design -> KossakowskiFigure.add(
                        page, "kossakowski-" + design.name(), model(design).jumps(), design.name()));
        page.heading("The search");
        drawCurves();
        page.heading("The test").table(gains());
        return ComparisonReport.addTo(page, designed.results());
    }

    private String aims() {
        List<Measurement> served = designed.search().served(setup);
        return (served.size() > 1
                        ? " It serves exact features and "
                                + Format.count((double) designed.search().shots())
                                + " grouped shots alike; kind = \"exact\" under [measurement] would serve only the first."
                        : "")
                + (designed.search().space().equals(CouplingSpace.NONE)
                        ? " It keeps the jumps of " + setup.labels().getFirst() + "."
                        : "");
    }

    /// One term of a jump, as a laboratory sets it.
    private record BuiltTerm(int jump, String operator, double rate, double degrees) {}

    /// A rate that follows the input counts with its mean.
    private List<BuiltTerm> terms(Design design) {
        List<BuiltTerm> terms = new ArrayList<>();
        List<Jump> jumps = model(design).jumps();
        for (int k = 0; k < jumps.size(); k++) {
            int number = k + 1;
            double rate = jumps.get(k).rate().mean();
            Ladder.coefficients(jumps.get(k).operator().at(0.5))
                    .terms()
                    .forEach((ladder, c) -> terms.add(new BuiltTerm(
                            number,
                            Ladder.name(ladder),
                            rate * c.absSquared(),
                            Math.toDegrees(Math.atan2(c.im(), c.re())))));
        }
        return terms;
    }

    /// `terms.csv`.
    public static void writeTerms(ResultFolder folder, Designed designed) {
        var report = new DesignReport(designed);
        Csv.write(
                folder,
                "terms.csv",
                "design,jump,term,value,phase",
                designed.finds().stream()
                        .flatMap(find -> Stream.concat(
                                report.terms(find.design()).stream()
                                        .map(term -> List.<Object>of(
                                                find.design().name(),
                                                term.jump,
                                                term.operator,
                                                term.rate,
                                                term.degrees)),
                                find.numbers().entrySet().stream()
                                        .map(number -> List.<Object>of(
                                                find.design().name(), "", number.getKey(), number.getValue())))));
    }

    private Table terms() {
        Design first = designed.designs().getFirst();
        List<BuiltTerm> terms = terms(first);
        return new Table(
                "The jumps of " + first.name() + ", each the sum of sqrt(rate) exp(i phase) operator over its rows"
                        + (terms.size() > MOST_TERMS
                                ? " (the first " + MOST_TERMS + " of " + terms.size() + "; terms.csv has all)"
                                : ""),
                List.of("jump", "operator", "rate", "phase in degrees"),
                terms.stream()
                        .limit(MOST_TERMS)
                        .map(term -> List.of(
                                Integer.toString(term.jump),
                                term.operator,
                                Format.number(term.rate),
                                Long.toString(Math.round(term.degrees))))
                        .toList());
    }

    private Table numbers() {
        Designed.Find first = designed.finds().getFirst();
        return new Table(
                "The further numbers of " + first.design().name(),
                List.of("name", "value"),
                first.numbers().entrySet().stream()
                        .map(number -> List.of(number.getKey(), Format.number(number.getValue())))
                        .toList());
    }

    private Model model(Design design) {
        return setup.reservoir()
                .model(
                        design,
                        Objects.requireNonNullElse(
                                design.seed(),
                                designed.results().experiment().seeds().getFirst()));
    }

    private Table designs() {
        List<String> kinds = List.of("Sm", "Sp", "Z");
        return new Table(
                "The designs, with shares of the budget",
                List.of("design", "jumps", "strongest", "on Sm", "on Sp", "on Z", "strength", "h", "dt"),
                designed.designs().stream()
                        .filter(design -> Jump.budget(model(design).jumps(), 0) > 0)
                        .map(design -> {
                            Model model = model(design);
                            var kossakowski = Kossakowski.of(model.jumps());
                            List<String> row = new ArrayList<>(List.of(
                                    design.name(),
                                    Integer.toString(model.jumps().size()),
                                    Format.share(kossakowski.spectrum().getFirst() / weight(kossakowski, ".*"))));
                            kinds.forEach(kind -> row.add(
                                    Format.share(weight(kossakowski, kind + "\\d+") / weight(kossakowski, ".*"))));
                            row.add(Format.number(Jump.budget(model.jumps(), model.qubits())
                                    / Register.commonBudget(model.qubits())));
                            Stream.of(design.h(), design.dt())
                                    .forEach(value -> row.add(value == null ? "" : Format.number(value)));
                            return row;
                        })
                        .toList());
    }

    /// The sum of the diagonal over the operators whose names match.
    private static double weight(Kossakowski kossakowski, String names) {
        Matrix gamma = kossakowski.matrix().re();
        return IntStream.range(0, gamma.rows())
                .filter(a -> kossakowski.basis().get(a).matches(names))
                .mapToDouble(a -> gamma.get(a, a))
                .sum();
    }

    private Table gains() {
        return new Table(
                "The gain of designed, paired by reservoir",
                List.of("task", "over", "gain", "95% interval", "wins", "p (Holm)"),
                designed.gains().stream()
                        .flatMap(summary -> Stream.ofNullable(summary.effect())
                                .map(effect -> Stream.concat(
                                                Stream.of(summary.task().name(), effect.reference()),
                                                ComparisonTables.cells(effect).stream())
                                        .toList()))
                        .toList());
    }

    private void drawCurves() {
        int sign = objective.size() == 1 ? objective.getFirst().metric().sign() : 1;
        DoubleUnaryOperator score = merit -> Math.exp(sign * merit);
        Scale y = Scale.linear(
                objective.size() > 1
                        ? "Geometric mean, errors inverted"
                        : objective.getFirst().title()
                                + (designed.search().served(setup).size() > 1 ? ", mean of exact and shots" : ""));
        String rows =
                " The search scores its own inputs, as a rule on the rows that its readout was fitted to, so the curve"
                        + " looks better than the test score. It jumps where fresh inputs are drawn.";
        Designed.Find first = designed.finds().getFirst();
        page.figure(
                "learning-curve",
                Charts.lines(
                        IntStream.range(0, Math.min(MOST_STARTS, first.curves().size()))
                                .mapToObj(start -> line(
                                        "start " + (start + 1) + (start == first.start() ? ", chosen" : ""),
                                        start,
                                        List.of(first.curves().get(start)),
                                        score))
                                .toList(),
                        Scale.linear("Step"),
                        y),
                "The climbs to " + first.design().name() + "." + rows);
        if (designed.finds().size() > 1) {
            List<List<Double>> chosen = designed.finds().stream()
                    .map(find -> find.curves().get(find.start()))
                    .toList();
            page.figure(
                    "learning-curve-mean",
                    Charts.lines(List.of(line("chosen", 0, chosen, score)), Scale.linear("Step"), y),
                    "The chosen climbs of all reservoirs: the mean, with its 95% band.");
        }
    }

    private static Charts.Curve line(String name, int colour, List<List<Double>> curves, DoubleUnaryOperator score) {
        int steps = curves.stream().mapToInt(List::size).min().orElse(0);
        return new Charts.Curve(
                name,
                colour,
                IntStream.iterate(0, step -> step < steps, step -> step + Math.ceilDiv(steps, Charts.MOST_DOTS))
                        .mapToObj(step -> Charts.Mark.of(
                                step,
                                Estimate.of(curves.stream()
                                        .mapToDouble(curve -> score.applyAsDouble(curve.get(step)))
                                        .toArray())))
                        .toList());
    }
}
