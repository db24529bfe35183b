package org.qrc4j.experiment;

import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.engine.Footprint;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.readout.Readout;
import org.qrc4j.task.Protocol;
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
        return check(experiment, Schedule.Question.SCORE, experiment.seeds());
    }

    static double ofInspection(Experiment experiment) {
        Require.that(
                experiment.candidates().axes().isEmpty(),
                "the settings of an inspection",
                "given or swept",
                "selected");
        return check(experiment, Schedule.Question.INSPECT, experiment.seeds().subList(0, 1));
    }

    private static double check(Experiment experiment, Schedule.Question question, List<Long> seeds) {
        List<Point> conditions = experiment.sweep().points();
        List<Point> candidates = experiment.candidates().points();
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
        for (Point condition : conditions) {
            for (Point candidate : candidates) {
                Point point = condition.with(candidate);
                Setup setup = experiment.setups().apply(point);
                scores = Math.max(
                        scores,
                        setup.tasks().stream().mapToDouble(Task::scoreCount).sum());
                for (String label : setup.labels()) {
                    var cell = new Schedule.Cell(point.name(), setup, label);
                    job = Math.max(job, cell.at("", () -> check(cell, question, all, !judges.isEmpty())));
                }
            }
        }
        return job + trials * scores * BYTES_PER_SCORE;
    }

    private static double check(Schedule.Cell cell, Schedule.Question question, List<Long> seeds, boolean selected) {
        Setup setup = cell.setup();
        long seed = cell.firstSeed(seeds)
                .orElseThrow(
                        () -> new InputException("it is tied to a seed that this run does not use; add that seed"));
        if (selected && !cell.appliesTo(seeds.getLast())) {
            throw new InputException("it is tied to its seeds, so its settings cannot be selected on others");
        }
        Model model = cell.model(seed);
        if (!(setup.reservoir().initialState() instanceof InitialState.Standard)) {
            setup.reservoir().start(seed);
        }
        if (DISORDER * Footprint.phase(model) > Footprint.MAX_PHASE) {
            seeds.stream().filter(cell::appliesTo).map(cell::model).forEach(Footprint::requirePhase);
        }
        Matching matching = setup.matching();
        if (matching != null) {
            matching.check(setup, cell.design(), model, seed);
        }
        if (question == Schedule.Question.INSPECT) {
            Relaxation.requireSize(model.qubits());
        } else {
            setup.tasks().forEach(task -> check(setup, task, model));
            if (cell.design().equals(setup.labels().getFirst())) {
                setup.tasks()
                        .forEach(task -> task.checkDraws(
                                seeds.stream().map(setup.reservoir()::stream), setup.protocol(task, model)));
            }
        }
        return Job.stateBytes(model.qubits()) + bytes(setup, model, question);
    }

    private static void check(Setup setup, Task task, Model model) {
        Protocol protocol = setup.protocol(task, model);
        double features = recorded(setup, task, model);
        Require.that(
                features <= MAX_FEATURES,
                "observables x virtual nodes",
                "at most " + MAX_FEATURES,
                Math.round(features));
        double values = features * protocol.split().rows();
        Require.that(values <= MAX_FEATURE_VALUES, "rows x features", "at most 1.25e8", Math.round(values));
        double tested = (double) task.targetCount()
                * Math.max(protocol.split().validation(), protocol.split().test());
        Require.that(tested <= 2e9, "test or validation rows x targets", "at most 2e9", Math.round(tested));
        task.check(protocol);
    }

    /// The exact features that the measurement needs of each row.
    private static double recorded(Setup setup, Task task, Model model) {
        return setup.measurement().ensembles(setup.forTask(model, task)).stream()
                .mapToDouble(Model::features)
                .sum();
    }

    /// About the memory of one job, beside its states.
    static double bytes(Setup setup, Model model, Schedule.Question question) {
        Matching matching = setup.matching();
        boolean spectra = question == Schedule.Question.INSPECT
                || (matching != null && matching.quantity() == Matching.Quantity.GAP);
        double bytes = Footprint.tables(model) + (spectra ? Relaxation.bytes(model.qubits()) : 0);
        if (question == Schedule.Question.INSPECT) {
            return bytes;
        }
        // A job keeps every task's recording, and reads out one at a time.
        double readout = 0;
        for (Task task : setup.tasks()) {
            Protocol protocol = setup.protocol(task, model);
            int features = setup.forTask(model, task).features();
            double recorded = recorded(setup, task, model);
            double column = (double) Double.BYTES * protocol.split().rows();
            bytes += column * recorded + 5.0 * Double.BYTES * protocol.length() * (model.channels() + 1);
            double estimated =
                    setup.measurement() instanceof Measurement.Exact ? 0 : column * (recorded / 2 + 2.0 * features);
            readout = Math.max(
                    readout,
                    estimated + Readout.bytes(protocol.readout(), features, task.targetCount(), protocol.split()));
        }
        return bytes + readout;
    }
}
