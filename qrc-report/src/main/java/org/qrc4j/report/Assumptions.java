package org.qrc4j.report;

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
import org.qrc4j.machine.EchoState;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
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

    /// One design in one condition, on its first reservoir and on its last. Those of a baseline are the ones that it
    /// stands in for.
    private record Case(Selection selection, Design design, QuantumMachine machine, Model last) {
        static Case of(Selection selection, List<Long> seeds) {
            Setup setup = selection.setup();
            List<Long> own = seeds.stream()
                    .filter(seed -> setup.design(selection.design(), seed).isPresent())
                    .toList();
            Function<Long, Design> design = seed -> setup.requireDesign(selection.design(), seed);
            Function<Long, QuantumMachine> machine = seed ->
                    setup.quantum(design.apply(seed).baseline() == null ? design.apply(seed) : Design.NONE, seed);
            return new Case(
                    selection,
                    design.apply(own.getFirst()),
                    machine.apply(own.getFirst()),
                    machine.apply(own.getLast()).model());
        }

        Setup setup() {
            return selection.setup();
        }

        Model model() {
            return machine.model();
        }

        boolean isQuantum() {
            return design.baseline() == null;
        }
    }

    private final Results results;
    private final List<Case> cases;

    Assumptions(Results results) {
        this.results = results;
        cases = results.selections().stream()
                .map(selection -> Case.of(selection, results.experiment().seeds()))
                .toList();
    }

    String text() {
        boolean quantum = cases.stream().anyMatch(Case::isQuantum);
        return Stream.of(
                        subject() + " " + washout(),
                        quantum ? measurement() : "",
                        baselines(),
                        readout(),
                        quantum ? budgets() : "",
                        intervals())
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private boolean varies(Function<Model, Object> part) {
        return cases.stream()
                .filter(Case::isQuantum)
                .anyMatch(c -> !part.apply(c.model()).equals(part.apply(c.last)));
    }

    /// All of a model that its design leaves alone.
    private static Object device(Model model) {
        return List.of(model.hamiltonian(), model.step(), model.background());
    }

    private boolean drawsInputs() {
        return cases.getFirst().setup().tasks().stream().anyMatch(Task::isDrawn);
    }

    private String subject() {
        int seeds = results.experiment().seeds().size();
        long designs = cases.stream().map(c -> c.selection.design()).distinct().count();
        String qubits = cases.stream()
                .map(c -> Integer.toString(c.model().qubits()))
                .distinct()
                .collect(Collectors.joining(", "));
        String copies = cases.stream()
                .map(c -> Integer.toString(c.machine.copies().size()))
                .distinct()
                .collect(Collectors.joining(", "));
        boolean random = seeds == 1 || varies(Assumptions::device);
        return Format.plural(designs, "design") + " on " + Format.plural(random ? seeds : 1, "reservoir") + " of "
                + qubits + (qubits.equals("1") ? " qubit" : " qubits")
                + (copies.equals("1") ? "" : ", in " + copies + " copies")
                + (random ? "." : ", with " + seeds + (drawsInputs() ? " draws of the inputs." : " seeds."));
    }

    private String washout() {
        var lengths = results.scores().stream()
                .filter(score -> score.metric().equals(Score.WASHOUT))
                .mapToLong(score -> Math.round(score.value()))
                .summaryStatistics();
        if (cases.getFirst().setup().tasks().stream().allMatch(task -> task.episode() != null)) {
            return "Each sample starts from the initial state.";
        }
        if (lengths.getCount() == 0) {
            return "The washout is fixed, so nothing checked that it is long enough to forget the initial state.";
        }
        return "Automatic washout: " + lengths.getMin()
                + (lengths.getMax() > lengths.getMin() ? " to " + lengths.getMax() : "") + " inputs.";
    }

    private String measurement() {
        return "Measurement: " + listed(cases.stream().filter(Case::isQuantum).map(c -> measurement(c.machine))) + ".";
    }

    private String baselines() {
        String names = cases.stream()
                .filter(c -> !c.isQuantum())
                .map(c -> c.selection.design())
                .distinct()
                .collect(Collectors.joining(", "));
        return names.isEmpty()
                ? ""
                : "Classical baselines (" + names
                        + ") have the reservoir's number of features and no shot noise. Their open settings are tuned per task and seed, on validation rows.";
    }

    /// The kind, the shots and the number of settings.
    static String measurement(QuantumMachine machine) {
        Measurement measurement = machine.measurement();
        String kind = switch (measurement) {
            case Measurement.Exact _ -> "exact expectation values";
            case Measurement.Independent _ -> "independent";
            case Measurement.Grouped _ -> "grouped";
            case Measurement.Weak weak -> "weak at g = " + weak.strength();
        };
        return (measurement.isNoisy()
                        ? kind + ", "
                                + measurement.runs().stream()
                                        .map(String::valueOf)
                                        .collect(Collectors.joining(", "))
                                + " shots per setting in "
                                + Format.plural(
                                        measurement.settings(machine.model()).size(), "setting")
                        : kind + ", with no shot noise")
                + (machine.fedBack() > 0 ? ", fed back as measured" : "");
    }

    private String readout() {
        Map<String, Set<String>> tasks = new LinkedHashMap<>();
        for (Case c : cases) {
            for (Task task : c.setup().tasks()) {
                Machine machine = c.setup()
                        .machine(c.design, c.machine.copies().getFirst().seed(), task);
                Protocol protocol = c.setup().protocol(task, machine);
                Split split = protocol.split();
                String text = Setup.posed(machine, task).features() + " features, "
                        + protocol.readout().fittedRows(split) + " training rows, "
                        + (protocol.readout() instanceof Readout.Fixed(double ridge)
                                ? "ridge "
                                        + Double.toString(ridge)
                                                .replace(".0E", "E")
                                                .replace('E', 'e')
                                : "the ridge chosen on the last " + split.validation())
                        + (task.isDrawn() ? "" : ", " + split.test() + " test rows");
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
        for (Case c : cases.stream().filter(Case::isQuantum).toList()) {
            Collection<Double> multipliers = results.table()
                    .values(c.selection.condition().name(), c.selection.design(), Score.MULTIPLIER)
                    .values();
            for (double multiplier : multipliers.isEmpty() ? List.of(1.0) : multipliers) {
                Stream.of(c.model(), c.last)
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
        return "Budgets of loss, in units of the common one"
                + (cases.stream().anyMatch(c -> !c.model().background().isEmpty())
                        ? " and without the background: "
                        : ": ")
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
        if (varies(Model::step)) {
            drawn.add("the step");
        }
        if (varies(Model::background)) {
            drawn.add("the background");
        }
        if (varies(Model::jumps)) {
            drawn.add("the jumps that differ by reservoir");
        }
        if (cases.stream().anyMatch(c -> c.setup().reservoir().initialState() == InitialState.Standard.HAAR)) {
            drawn.add("the initial state");
        }
        if (cases.stream().anyMatch(c -> !c.isQuantum() && c.setup().machine(c.design, 0) instanceof EchoState)) {
            drawn.add("the echo state network");
        }
        if (cases.stream()
                .anyMatch(c -> c.isQuantum() && c.setup().measurement().isNoisy())) {
            drawn.add("the shot noise");
        }
        if (!drawsInputs()) {
            return drawn.isEmpty()
                    ? "Nothing is drawn, so all seeds give the same scores and count as one."
                    : "The intervals cover the draw of " + String.join(", ", drawn)
                            + ", but not that of the data, which are the same for all.";
        }
        return "The intervals cover the draw of "
                + (drawn.isEmpty() ? "the inputs alone." : String.join(", ", drawn) + " and the inputs.")
                + (varies(Model::hamiltonian)
                                || cases.stream()
                                        .noneMatch(c -> c.isQuantum()
                                                && c.setup().reservoir().evolves())
                        ? ""
                        : " The Hamiltonian has no random part.");
    }

    private static String listed(Stream<String> variants) {
        List<String> all = variants.distinct().toList();
        return all.size() <= MOST_LISTED
                ? String.join("; ", all)
                : String.join("; ", all.subList(0, MOST_LISTED - 1)) + "; and " + (all.size() - MOST_LISTED + 1)
                        + " more, up to " + all.getLast();
    }
}
