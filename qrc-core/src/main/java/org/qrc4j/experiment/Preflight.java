package org.qrc4j.experiment;

import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.machine.Baselines;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.model.Baseline;
import org.qrc4j.model.Design;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.readout.Readout;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.RandomInputTask;
import org.qrc4j.task.Task;

/// Finds what would stop an experiment, and the memory that it needs, without simulating.
final class Preflight {
    /// 1 GB for one feature matrix.
    private static final double MAX_FEATURE_VALUES = 1.25e8;

    private static final int MAX_FEATURES = 20_000;

    /// A score with its name, its seed and its place in lists and tables.
    private static final double BYTES_PER_SCORE = 150;

    /// Random couplings can make another reservoir's energies larger than the first's, but hardly by this factor.
    private static final double DISORDER = 1e4;

    private Preflight() {}

    static double ofScoring(Experiment experiment) {
        return check(experiment, false, experiment.seeds());
    }

    static double ofInspection(Experiment experiment) {
        Require.that(
                experiment.candidates().axes().isEmpty(),
                "the settings of an inspection",
                "given or swept",
                "selected");
        return check(experiment, true, experiment.seeds().subList(0, 1));
    }

    private static double check(Experiment experiment, boolean inspects, List<Long> seeds) {
        List<Condition> conditions = experiment.sweep().points();
        List<Condition> candidates = experiment.candidates().points();
        List<Long> judges = candidates.size() > 1 ? experiment.validationSeeds() : List.of();
        List<Long> all = Require.distinct(
                "the validation seeds and the scored ones",
                Stream.concat(seeds.stream(), judges.stream()).toList());
        Setup first = experiment.setup(conditions.getFirst());
        double trials = (seeds.size() + (double) candidates.size() * judges.size())
                * conditions.size()
                * first.labels().size();
        Require.that(
                trials <= Experiment.MAX_TRIALS,
                "conditions x designs x reservoirs",
                "at most " + Experiment.MAX_TRIALS,
                Math.round(trials));
        double job = 0;
        double scores = 0;
        for (Condition condition : conditions) {
            for (Condition candidate : candidates) {
                Condition point = condition.with(candidate);
                Setup setup = experiment.setups().apply(point);
                scores = Math.max(
                        scores,
                        setup.tasks().stream().mapToDouble(Task::scoreCount).sum());
                for (String label : setup.labels()) {
                    var arm = new Arm(point.name(), setup, label);
                    job = Math.max(job, arm.at("", () -> check(arm, inspects, all, !judges.isEmpty())));
                }
            }
        }
        return job + trials * scores * BYTES_PER_SCORE;
    }

    private static double check(Arm arm, boolean inspects, List<Long> seeds, boolean selected) {
        Setup setup = arm.setup();
        long seed = arm.firstSeed(seeds)
                .orElseThrow(
                        () -> new InputException("it is tied to a seed that this run does not use; add that seed"));
        if (selected && !arm.appliesTo(seeds.getLast())) {
            throw new InputException("it is tied to its seeds, so its settings cannot be selected on others");
        }
        Machine machine = arm.machine(seed);
        Matching matching = setup.matching();
        if (matching != null) {
            matching.check(setup, arm.design(), machine, seed);
        }
        if (machine instanceof QuantumMachine quantum) {
            if (!(setup.reservoir().initialState() instanceof InitialState.Standard)) {
                setup.reservoir().start(seed);
            }
            if (DISORDER * quantum.model().phase() > Model.MAX_PHASE) {
                seeds.stream()
                        .filter(arm::appliesTo)
                        .flatMap(each -> setup.quantum(setup.requireDesign(arm.design(), each), each).models().stream())
                        .forEach(model -> Model.requirePhase(model.phase()));
            }
            if (inspects && quantum.fedBack() == 0) {
                Relaxation.requireSize(quantum.model().qubits());
            }
        }
        if (inspects) {
            return Job.bytes(machine) + inspectionBytes(machine);
        }
        for (Task task : setup.tasks()) {
            Machine posed = arm.machine(seed, task);
            Protocol protocol = setup.protocol(task, posed);
            task.checkChannels(posed.channels());
            check(task, Setup.posed(posed, task), protocol);
            if (selected && task.equals(setup.tasks().getFirst())) {
                task.check(setup.protocol(task.forSelection(), posed));
            }
            if (isTuned(setup.requireDesign(arm.design(), seed))) {
                task.check(protocol.validating());
            }
            if (arm.design().equals(setup.labels().getFirst())) {
                task.checkDraws(seeds.stream().map(setup::stream), protocol);
            }
        }
        return Job.bytes(machine) + scoringBytes(arm, seed);
    }

    private static boolean isTuned(Design design) {
        Baseline baseline = design.baseline();
        return baseline != null
                && Baselines.named(baseline.kind()).settings().size()
                        > baseline.settings().size();
    }

    private static void check(Task task, Machine machine, Protocol protocol) {
        double features = machine.recorded().features();
        Require.that(
                features <= MAX_FEATURES,
                task.episode() == null
                        ? "observables x virtual nodes x copies"
                        : "the features of a sample, which read = \"last\" would lessen,",
                "at most " + MAX_FEATURES,
                Math.round(features));
        double values = features * protocol.split().rows();
        Require.that(values <= MAX_FEATURE_VALUES, "rows x features", "at most 1.25e8", Math.round(values));
        double tested = (double) task.targetCount()
                * Math.max(protocol.split().validation(), protocol.split().test());
        Require.that(tested <= 2e9, "test or validation rows x targets", "at most 2e9", Math.round(tested));
        task.check(protocol);
    }

    /// About the memory of finding the modes.
    static double inspectionBytes(Machine machine) {
        return machine instanceof QuantumMachine quantum && quantum.fedBack() == 0
                ? Relaxation.bytes(quantum.model().qubits())
                : 0;
    }

    /// About the memory of one job, beside its machine.
    static double scoringBytes(Arm arm, long seed) {
        Setup setup = arm.setup();
        Matching matching = setup.matching();
        double bytes = matching != null && matching.quantity() == Matching.Quantity.GAP
                ? Relaxation.bytes(setup.reservoir().qubits())
                : 0;
        // A job keeps every task's recording, and reads out one at a time.
        double readout = 0;
        for (Task task : setup.tasks()) {
            Protocol protocol = setup.protocol(task, arm.machine(seed, task));
            Machine machine = Setup.posed(arm.machine(seed, task), task);
            double recorded = machine.recorded().features();
            double column = (double) Double.BYTES * protocol.split().rows();
            bytes += column * recorded + 5.0 * Double.BYTES * protocol.length() * (machine.channels() + 1);
            // A free bias takes a centred copy.
            double estimated = (task instanceof RandomInputTask ? 0 : column * machine.features())
                    + (machine.recorded().equals(machine) ? 0 : column * (1.5 * recorded + 2.0 * machine.features()));
            readout = Math.max(
                    readout,
                    estimated
                            + Readout.bytes(
                                    protocol.readout(), machine.features(), task.targetCount(), protocol.split()));
        }
        return bytes + readout;
    }
}
