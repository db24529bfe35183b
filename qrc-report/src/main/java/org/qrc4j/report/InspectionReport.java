package org.qrc4j.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.diagnostics.Inspection;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.diagnostics.ResponseKernel;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Inspected;
import org.qrc4j.experiment.Setup;
import org.qrc4j.io.results.Csv;
import org.qrc4j.io.results.ResultFolder;
import org.qrc4j.model.Model;

/// The report of `qrc inspect`.
public final class InspectionReport {
    private static final int MOST_DRAWN = 12;

    private final Experiment experiment;
    private final List<Inspected> subjects;
    private final ReportBuilder page = new ReportBuilder("Inspection of couplings");

    private InspectionReport(Experiment experiment, List<Inspected> subjects) {
        this.experiment = experiment;
        this.subjects = subjects;
    }

    /// `summary.csv`: the headline numbers, a row per design and condition.
    public static void writeSummary(ResultFolder folder, List<Inspected> subjects) {
        List<String> metrics = List.of(
                "budget",
                "rank",
                "unital",
                "activity",
                "gap",
                "steady-states",
                "purity",
                "forgets",
                "forgetting-inputs",
                "effective-rank",
                "mean-lag");
        Csv.write(
                folder,
                "summary.csv",
                "condition,design,qubits," + String.join(",", metrics),
                subjects.stream().map(subject -> {
                    Map<String, Double> scores = subject.inspection().scores();
                    return Stream.<Object>concat(
                                    Stream.of(subject.condition(), subject.design(), subject.qubits()),
                                    metrics.stream().map(metric -> scores.getOrDefault(metric, Double.NaN)))
                            .toList();
                }));
    }

    public static Report of(Experiment experiment, List<Inspected> subjects) {
        return new InspectionReport(experiment, subjects).build();
    }

    private Report build() {
        page.note("The reservoir of seed " + experiment.seeds().getFirst()
                + ". Gaps, modes and steady states are those at the input 0.5: of the generator or, if the step has resets or other channels, of the whole step."
                + " Features are exact, whatever the measurement.");
        noteOmission(
                found -> found.coupling() == null,
                "A classical baseline has no coupling and no modes, and is inspected at its usual settings: ");
        noteOmission(
                found -> found.coupling() != null && found.relaxation() == null,
                "Feedback makes a step nonlinear, so it has no gap, modes or steady state: ");
        if (subjects.size() > MOST_DRAWN) {
            page.paragraph("The figures show the first " + MOST_DRAWN + " rows of the tables.");
        }
        page.heading("What each design is")
                .table(table(
                        "The coupling",
                        List.of("budget", "rank", "spectrum", "unital", "jumps per time"),
                        InspectionReport::coupling));
        drawMatrices();
        page.heading("How it forgets")
                .table(table(
                        "Relaxation",
                        List.of("gap", "visibility", "steady state", "forgets its start"),
                        InspectionReport::relaxation));
        page.figure(
                "slow-modes",
                Charts.scatter(
                        lines(found ->
                                modes(found).stream().map(mode -> new Charts.Mark(mode.decay(), mode.visibility()))),
                        Scale.linear("Decay rate"),
                        Scale.linear("Visibility")),
                "The slowest modes, and the share of each that lies on the observables.");
        page.figure(
                "forgetting",
                Charts.lines(
                        lines(found -> found.distances().entrySet().stream()
                                .map(at -> new Charts.Mark(at.getKey(), at.getValue()))),
                        Scale.log("Inputs"),
                        Scale.log("Largest feature difference")),
                "Runs from three distant states under the same random inputs.");
        drawSteadyStates();
        page.heading("How it responds")
                .table(table(
                        "The response kernel",
                        List.of("effective rank", "leading fraction", "mean lag"),
                        found -> response(found.response())));
        return page.figure(
                        "response",
                        Charts.lines(
                                lines(found -> IntStream.range(0, ResponseKernel.LAGS)
                                        .mapToObj(lag -> new Charts.Mark(
                                                lag + 1,
                                                found.response().energies().get(lag)))),
                                Scale.whole("Lag", ResponseKernel.LAGS),
                                Scale.log("Response energy")),
                        "The squared change of the features per small change of one earlier input.")
                .build();
    }

    private void noteOmission(Predicate<Inspection> applies, String reason) {
        String designs = subjects.stream()
                .filter(subject -> applies.test(subject.inspection()))
                .map(Inspected::design)
                .distinct()
                .collect(Collectors.joining(", "));
        if (!designs.isEmpty()) {
            page.note(reason + designs + ".");
        }
    }

    private static String name(Inspected subject) {
        return (subject.design() + " " + subject.condition()).strip();
    }

    /// A subject with no cells has no row.
    private Table table(String title, List<String> header, Function<Inspection, List<String>> cells) {
        return new Table(
                title,
                Stream.concat(Stream.of("condition", "design"), header.stream()).toList(),
                subjects.stream()
                        .map(subject -> Stream.concat(
                                        Stream.of(subject.condition(), subject.design()),
                                        cells.apply(subject.inspection()).stream())
                                .toList())
                        .filter(row -> row.size() > 2)
                        .toList());
    }

    private static List<String> coupling(Inspection found) {
        Inspection.Coupling coupling = found.coupling();
        return coupling == null
                ? List.of()
                : List.of(
                        Format.number(coupling.budget()),
                        Integer.toString(coupling.spectrum().size()),
                        spectrum(coupling.spectrum()),
                        coupling.unital() ? "yes" : "no",
                        Format.number(coupling.activity()));
    }

    /// Equal eigenvalues are counted, as in `1.000 (x5)`.
    private static String spectrum(List<Double> eigenvalues) {
        var counts = eigenvalues.stream()
                .collect(Collectors.groupingBy(Format::number, LinkedHashMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .limit(5)
                .map(value -> value.getKey() + (value.getValue() > 1 ? " (x" + value.getValue() + ")" : ""))
                .collect(Collectors.joining(", ", "", counts.size() > 5 ? ", ..." : ""));
    }

    private static List<String> relaxation(Inspection found) {
        Relaxation relaxation = found.relaxation();
        return List.of(
                relaxation == null ? "" : Format.number(relaxation.gap()),
                modes(found).isEmpty()
                        ? ""
                        : Format.number(modes(found).getFirst().visibility()),
                relaxation == null ? "" : steadyState(relaxation, found.steadyState()),
                found.forgetting().forgets() ? "after " + found.forgetting().inputs() + " inputs" : "does not forget");
    }

    private static String steadyState(Relaxation relaxation, Inspection.@Nullable SteadyState steady) {
        if (steady != null) {
            return "one, of purity " + Format.number(steady.purity());
        }
        return relaxation.steadyStates() > 1
                ? "several: " + (relaxation.counted() ? "" : "at least ") + Format.count(relaxation.steadyStates())
                        + " zero modes"
                : "never reached: an oscillation lasts";
    }

    private static List<String> response(ResponseKernel kernel) {
        return DoubleStream.of(kernel.effectiveRank(), kernel.leadingFraction(), kernel.meanLag())
                .mapToObj(value -> kernel.energy() > 0 ? Format.number(value) : "none")
                .toList();
    }

    private static List<Relaxation.Mode> modes(Inspection found) {
        Relaxation relaxation = found.relaxation();
        return relaxation == null ? List.of() : relaxation.modes();
    }

    private List<Charts.Curve> lines(Function<Inspection, Stream<Charts.Mark>> marks) {
        return IntStream.range(0, Math.min(MOST_DRAWN, subjects.size()))
                .mapToObj(k -> new Charts.Curve(
                        name(subjects.get(k)),
                        k,
                        marks.apply(subjects.get(k).inspection()).toList()))
                .toList();
    }

    private void drawMatrices() {
        Map<String, Condition> conditions =
                experiment.sweep().points().stream().collect(Collectors.toMap(Condition::name, point -> point));
        for (int k = 0; k < Math.min(MOST_DRAWN, subjects.size()); k++) {
            Inspected subject = subjects.get(k);
            if (subject.inspection().coupling() != null) {
                Setup setup = experiment.setup(Objects.requireNonNull(conditions.get(subject.condition())));
                Model model =
                        setup.reservoir().model(setup.requireDesign(subject.design(), subject.seed()), subject.seed());
                KossakowskiFigure.add(
                        page,
                        "kossakowski-" + (k + 1),
                        model.withRatesTimes(Objects.requireNonNullElse(subject.multiplier(), 1.0))
                                .jumps(),
                        name(subject));
            }
        }
    }

    private static Map<String, Double> expectations(Inspection found) {
        Inspection.SteadyState steady = found.steadyState();
        return steady == null ? Map.of() : steady.expectations();
    }

    private void drawSteadyStates() {
        Scale x = Scale.named(
                "Observable",
                subjects.stream()
                        .flatMap(subject -> expectations(subject.inspection()).keySet().stream())
                        .distinct()
                        .toList());
        page.figure(
                "steady-state",
                Charts.scatter(
                        lines(found -> expectations(found).entrySet().stream()
                                .map(value -> new Charts.Mark(x.position(value.getKey()), value.getValue()))),
                        x,
                        Scale.linear("Expectation value")),
                "The steady state, where there is a single one.");
    }
}
