package org.qrc4j.cli.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.cli.files.Csv;
import org.qrc4j.cli.files.ResultFolder;
import org.qrc4j.diagnostics.Inspection;
import org.qrc4j.diagnostics.ResponseKernel;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Point;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.Setup;
import org.qrc4j.model.Model;

/// The report of `qrc inspect`.
public final class InspectionReport {
    private static final int MOST_DRAWN = 12;

    /// What was found for one design in one condition.
    private record Subject(String condition, String design, int qubits, Map<String, Double> scores) {
        String name() {
            return (design + " " + condition).strip();
        }

        double get(String metric) {
            return scores.getOrDefault(metric, Double.NaN);
        }

        /// The metrics that are `prefix` and a number, by that number.
        List<Charts.Mark> numbered(String prefix) {
            return scores.entrySet().stream()
                    .filter(score -> score.getKey().matches(prefix + "\\d+"))
                    .map(score -> new Charts.Mark(
                            Integer.parseInt(score.getKey().substring(prefix.length())), score.getValue()))
                    .toList();
        }
    }

    private final Experiment experiment;
    private final List<Subject> subjects;
    private final Page page = new Page("Inspection of couplings");

    public InspectionReport(Experiment experiment, List<Score> scores) {
        this.experiment = experiment;
        Map<List<String>, Subject> found = new LinkedHashMap<>();
        scores.forEach(s -> found.computeIfAbsent(
                        List.of(s.condition(), s.design()),
                        _ -> new Subject(s.condition(), s.design(), s.qubits(), new LinkedHashMap<>()))
                .scores
                .put(s.metric(), s.value()));
        subjects = List.copyOf(found.values());
    }

    /// `summary.csv`: the headline numbers, a row per design and condition.
    public void writeSummary(ResultFolder folder) {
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
                subjects.stream()
                        .map(subject -> Stream.<Object>concat(
                                        Stream.of(subject.condition, subject.design, subject.qubits),
                                        metrics.stream().map(subject::get))
                                .toList()));
    }

    public Page page() {
        page.note("The reservoir of seed " + experiment.seeds().getFirst()
                + ". Gaps, modes and steady states are those at the input 0.5: of the generator or, under the reset encoding, of the whole step."
                + " Features are exact, whatever the measurement.");
        if (subjects.size() > MOST_DRAWN) {
            page.paragraph("The figures show the first " + MOST_DRAWN + " rows of the tables.");
        }
        page.heading("What each design is")
                .table(table(
                        "The coupling",
                        List.of("budget", "rank", "spectrum", "unital", "jumps per time"),
                        subject -> List.of(
                                Format.number(subject.get("budget")),
                                Format.count(subject.get("rank")),
                                spectrum(subject),
                                subject.get("unital") == 1 ? "yes" : "no",
                                Format.number(subject.get("activity")))));
        drawMatrices();
        page.heading("How it forgets")
                .table(table(
                        "Relaxation",
                        List.of("gap", "visibility", "steady state", "forgets its start"),
                        subject -> List.of(
                                Format.number(subject.get("gap")),
                                Format.number(subject.get("overlap1")),
                                steadyState(subject),
                                subject.get("forgets") == 1
                                        ? "after " + Format.count(subject.get("forgetting-inputs")) + " inputs"
                                        : "does not forget")));
        page.figure(
                "slow-modes",
                Charts.scatter(lines(InspectionReport::modes), Scale.linear("Decay rate"), Scale.linear("Visibility")),
                "The slowest modes, and the share of each that lies on the observables.");
        page.figure(
                "forgetting",
                Charts.lines(
                        lines(subject -> subject.numbered("distance")),
                        Scale.log("Inputs"),
                        Scale.log("Largest feature difference")),
                "Runs from three distant states under the same random inputs.");
        drawSteadyStates();
        page.heading("How it responds")
                .table(table(
                        "The response kernel",
                        List.of("effective rank", "leading fraction", "mean lag"),
                        subject -> Stream.of("effective-rank", "leading-fraction", "mean-lag")
                                .map(metric -> subject.get("energy") > 0 ? Format.number(subject.get(metric)) : "none")
                                .toList()));
        return page.figure(
                "response",
                Charts.lines(
                        lines(subject -> subject.numbered("energy-lag")),
                        Scale.whole("Lag", ResponseKernel.LAGS),
                        Scale.log("Response energy")),
                "The squared change of the features per small change of one earlier input.");
    }

    private Table table(String title, List<String> header, Function<Subject, List<String>> cells) {
        return new Table(
                title,
                Stream.concat(Stream.of("condition", "design"), header.stream()).toList(),
                subjects.stream()
                        .map(subject -> Stream.concat(
                                        Stream.of(subject.condition, subject.design), cells.apply(subject).stream())
                                .toList())
                        .toList());
    }

    /// Equal eigenvalues are counted, as in `1.000 (x5)`.
    private static String spectrum(Subject subject) {
        var counts = subject.numbered("eigenvalue").stream()
                .collect(Collectors.groupingBy(
                        mark -> Format.number(mark.y()), LinkedHashMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .limit(5)
                .map(value -> value.getKey() + (value.getValue() > 1 ? " (x" + value.getValue() + ")" : ""))
                .collect(Collectors.joining(", ", "", counts.size() > 5 ? ", ..." : ""));
    }

    private static String steadyState(Subject subject) {
        if (subject.get("gap") > 0) {
            return "one, of purity " + Format.number(subject.get("purity"));
        }
        double counted = subject.get("steady-states");
        double least = subject.get("steady-states-at-least");
        return counted > 1
                ? "several: " + Format.count(counted) + " zero modes"
                : least > 1
                        ? "several: at least " + Format.count(least) + " zero modes"
                        : "never reached: an oscillation lasts";
    }

    private static List<Charts.Mark> modes(Subject subject) {
        return subject.numbered("decay").stream()
                .map(mode -> new Charts.Mark(mode.y(), subject.get("overlap" + (int) mode.x())))
                .toList();
    }

    private List<Charts.Line> lines(Function<Subject, List<Charts.Mark>> marks) {
        return IntStream.range(0, Math.min(MOST_DRAWN, subjects.size()))
                .mapToObj(k -> new Charts.Line(subjects.get(k).name(), k, marks.apply(subjects.get(k))))
                .toList();
    }

    private void drawMatrices() {
        Map<String, Point> conditions =
                experiment.sweep().points().stream().collect(Collectors.toMap(Point::name, point -> point));
        long seed = experiment.seeds().getFirst();
        for (int k = 0; k < Math.min(MOST_DRAWN, subjects.size()); k++) {
            Subject subject = subjects.get(k);
            Setup setup = experiment.setup(Objects.requireNonNull(conditions.get(subject.condition)));
            Model model =
                    setup.reservoir().model(setup.design(subject.design, seed).orElseThrow(), seed);
            KossakowskiFigure.add(
                    page,
                    "kossakowski-" + (k + 1),
                    model.withRatesTimes(subject.scores.getOrDefault(Score.MULTIPLIER, 1.0))
                            .jumps(),
                    subject.name());
        }
    }

    private void drawSteadyStates() {
        String prefix = Inspection.STEADY;
        List<String> names = subjects.stream()
                .flatMap(subject -> subject.scores.keySet().stream())
                .filter(metric -> metric.matches(prefix + "[XYZ].*"))
                .map(metric -> metric.substring(prefix.length()))
                .distinct()
                .toList();
        Scale x = Scale.named("Observable", names);
        page.figure(
                "steady-state",
                Charts.scatter(
                        lines(subject -> names.stream()
                                .map(name -> new Charts.Mark(x.position(name), subject.get(prefix + name)))
                                .toList()),
                        x,
                        Scale.linear("Expectation value")),
                "The steady state, where there is a single one.");
    }
}
