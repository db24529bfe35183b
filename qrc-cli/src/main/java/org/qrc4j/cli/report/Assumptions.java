package org.qrc4j.cli.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.Selection;
import org.qrc4j.experiment.Setup;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Register;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Split;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.Task;

/// Says what a comparison's numbers rest on, so that a report can be read without its settings.
final class Assumptions {
    /// A sweep can have more variants of a sentence than a header should list.
    private static final int MOST_LISTED = 4;

    /// One design in one condition, on its first reservoir and on its last.
    private record Case(Selection selection, Model model, Model last) {
        Setup setup() {
            return selection.setup();
        }
    }

    private final Results results;
    private final List<Case> cases;

    Assumptions(Results results) {
        this.results = results;
        cases = results.selections().stream()
                .map(selection -> {
                    List<Long> seeds = results.experiment().seeds();
                    return new Case(selection, model(selection, seeds), model(selection, seeds.reversed()));
                })
                .toList();
    }

    private static Model model(Selection selection, List<Long> seeds) {
        Setup setup = selection.setup();
        return seeds.stream()
                .flatMap(seed ->
                        setup
                                .design(selection.design(), seed)
                                .map(design -> setup.reservoir().model(design, seed))
                                .stream())
                .findFirst()
                .orElseThrow();
    }

    String text() {
        return String.join("\n", subject() + " " + washout(), measurement(), readout(), budgets(), intervals());
    }

    private boolean varies(Function<Model, Object> part) {
        return cases.stream().anyMatch(c -> !part.apply(c.model).equals(part.apply(c.last)));
    }

    private String subject() {
        int seeds = results.experiment().seeds().size();
        long designs = cases.stream().map(c -> c.selection.design()).distinct().count();
        String qubits = cases.stream()
                .map(c -> Integer.toString(c.model.qubits()))
                .distinct()
                .collect(Collectors.joining(", "));
        boolean random = seeds == 1 || varies(Model::hamiltonian);
        return Format.plural(designs, "design") + " on " + Format.plural(random ? seeds : 1, "reservoir") + " of "
                + qubits + (qubits.equals("1") ? " qubit" : " qubits")
                + (random ? "." : ", with " + seeds + " draws of the inputs.");
    }

    private String washout() {
        var lengths = results.scores().stream()
                .filter(score -> score.metric().equals(Score.WASHOUT))
                .mapToLong(score -> Math.round(score.value()))
                .summaryStatistics();
        if (lengths.getCount() == 0) {
            return "The washout is fixed, so nothing checked that it is long enough to forget the initial state.";
        }
        return "Automatic washout: " + lengths.getMin()
                + (lengths.getMax() > lengths.getMin() ? " to " + lengths.getMax() : "") + " inputs.";
    }

    private String measurement() {
        return "Measurement: "
                + listed(cases.stream().map(c -> measurement(c.setup().measurement(), c.model))) + ".";
    }

    /// The kind, the shots and the number of settings.
    static String measurement(Measurement measurement, Model model) {
        String kind = switch (measurement) {
            case Measurement.Exact _ -> "exact expectation values";
            case Measurement.Independent _ -> "independent";
            case Measurement.Grouped _ -> "grouped";
            case Measurement.Weak weak -> "weak at g = " + weak.strength();
        };
        return measurement.isNoisy()
                ? kind + ", " + measurement.runs().stream().map(String::valueOf).collect(Collectors.joining(", "))
                        + " shots per setting in "
                        + Format.plural(measurement.settings(model).size(), "setting")
                : kind + ", with no shot noise";
    }

    private String readout() {
        Map<String, Set<String>> tasks = new LinkedHashMap<>();
        for (Case c : cases) {
            for (Task task : c.setup().tasks()) {
                Protocol protocol = c.setup().protocol(task, c.model);
                Split split = protocol.split();
                String text = c.setup().forTask(c.model, task).features() + " features, "
                        + protocol.readout().fittedRows(split) + " training rows, "
                        + (protocol.readout() instanceof Readout.Fixed(double ridge)
                                ? "ridge "
                                        + Double.toString(ridge)
                                                .replace(".0E", "E")
                                                .replace('E', 'e')
                                : "the ridge chosen on the last " + split.validation());
                tasks.computeIfAbsent(text, _ -> new LinkedHashSet<>()).add(task.name());
            }
        }
        return "Readout: "
                + listed(tasks.entrySet().stream()
                        .map(entry -> entry.getKey()
                                + (entry.getValue().size()
                                                < cases.getFirst()
                                                        .setup()
                                                        .tasks()
                                                        .size()
                                        ? " (" + String.join(", ", entry.getValue()) + ")"
                                        : "")))
                + ".";
    }

    private String budgets() {
        Map<String, DoubleSummaryStatistics> strengths = new LinkedHashMap<>();
        for (Case c : cases) {
            Collection<Double> multipliers = results.table()
                    .values(c.selection.condition().name(), c.selection.design(), Score.MULTIPLIER)
                    .values();
            for (double multiplier : multipliers.isEmpty() ? List.of(1.0) : multipliers) {
                Stream.of(c.model, c.last)
                        .forEach(model -> strengths
                                .computeIfAbsent(c.selection.design(), _ -> new DoubleSummaryStatistics())
                                .accept(multiplier
                                        * Jump.budget(model.jumps(), model.qubits())
                                        / Register.commonBudget(model.qubits())));
            }
        }
        Map<String, List<String>> designs = new LinkedHashMap<>();
        strengths.forEach((design, range) -> designs.computeIfAbsent(
                        Stream.of(range.getMin(), range.getMax())
                                .map(Format::number)
                                .distinct()
                                .collect(Collectors.joining(" to ")),
                        _ -> new ArrayList<>())
                .add(design));
        return "Budgets of loss, in units of the common one: "
                + (designs.size() == 1
                        ? designs.keySet().iterator().next() + " for every design."
                        : designs.entrySet().stream()
                                        .map(entry -> entry.getKey() + " for " + String.join(", ", entry.getValue()))
                                        .collect(Collectors.joining("; "))
                                + ". They differ, so a gain is not one at equal loss.");
    }

    private String intervals() {
        if (results.experiment().seeds().size() == 1) {
            return "One reservoir gives no intervals.";
        }
        List<String> drawn = new ArrayList<>();
        if (varies(Model::hamiltonian)) {
            drawn.add("the couplings");
        }
        if (varies(Model::jumps)) {
            drawn.add("the jumps that differ by reservoir");
        }
        if (cases.stream().anyMatch(c -> c.setup().reservoir().initialState() == InitialState.Standard.HAAR)) {
            drawn.add("the initial state");
        }
        if (cases.stream().anyMatch(c -> c.setup().measurement().isNoisy())) {
            drawn.add("the shot noise");
        }
        return "The intervals cover the draw of "
                + (drawn.isEmpty() ? "the inputs alone." : String.join(", ", drawn) + " and the inputs.")
                + (varies(Model::hamiltonian) ? "" : " The Hamiltonian has no random part.");
    }

    private static String listed(Stream<String> variants) {
        List<String> all = variants.distinct().toList();
        return all.size() <= MOST_LISTED
                ? String.join("; ", all)
                : String.join("; ", all.subList(0, MOST_LISTED - 1)) + "; and " + (all.size() - MOST_LISTED + 1)
                        + " more, up to " + all.getLast();
    }
}
