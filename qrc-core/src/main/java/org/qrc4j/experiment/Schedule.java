package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;

/// Turns the cells of an experiment into jobs, and their scores back into a fixed order.
final class Schedule {
    /// About 1 GB for the feature matrix, of which a readout holds a few copies.
    private static final double MAX_FEATURE_VALUES = 1.25e8;

    private static final int MAX_FEATURES = 20_000;

    /// One design under one set-up.
    record Cell(String condition, Setup setup, String design) implements Serializable {}

    /// What to find out about each cell.
    interface Question extends Serializable {
        Map<String, Double> ask(Trial trial, Setup setup, Design design);
    }

    private Schedule() {}

    static void check(Experiment experiment) {
        List<Point> conditions = experiment.sweep().points();
        List<Point> candidates = experiment.candidates().points();
        double perCell = experiment.seeds().size()
                + (candidates.size() > 1
                        ? (double) candidates.size()
                                * experiment.validationSeeds().size()
                        : 0);
        double trials = perCell
                * conditions.size()
                * experiment.setup(conditions.getFirst()).labels().size();
        Require.that(
                trials <= Experiment.MAX_TRIALS,
                "conditions x designs x reservoirs",
                "at most " + Experiment.MAX_TRIALS,
                Math.round(trials));
        for (Point condition : conditions) {
            for (Point candidate : candidates) {
                Point point = condition.with(candidate);
                check(experiment.setups().apply(point), point.name(), experiment.seeds());
            }
        }
    }

    private static void check(Setup setup, String condition, List<Long> seeds) {
        for (String label : setup.labels()) {
            at(condition, label, "", () -> {
                long seed = firstSeed(setup, label, seeds)
                        .orElseThrow(() ->
                                new InputException("it is tied to a seed that this run does not use; add that seed"));
                Model model = setup.reservoir().model(setup.design(label, seed).orElseThrow(), seed);
                setup.reservoir().start(seed);
                double features = features(setup, model);
                Require.that(
                        features <= MAX_FEATURES,
                        "observables x virtual nodes",
                        "at most " + MAX_FEATURES,
                        Math.round(features));
                double values = features * setup.protocol().split().rows();
                Require.that(values <= MAX_FEATURE_VALUES, "rows x features", "at most 1.25e8", Math.round(values));
                return model;
            });
        }
        setup.tasks().forEach(task -> task.check(setup.protocol()));
    }

    private static double features(Setup setup, Model model) {
        return setup.tasks().stream()
                .mapToDouble(task -> setup.measurement().ensembles(setup.forTask(model, task)).stream()
                        .mapToDouble(Model::features)
                        .sum())
                .max()
                .orElseThrow();
    }

    private static Optional<Long> firstSeed(Setup setup, String label, List<Long> seeds) {
        return seeds.stream()
                .filter(seed -> setup.design(label, seed).isPresent())
                .findFirst();
    }

    /// The scores by cell, then by seed.
    static List<Score> run(Runner runner, String stage, List<Cell> cells, List<Long> seeds, Question question) {
        // Cells that differ only after the simulation go into one job, which then simulates once.
        Map<Object, List<Cell>> groups = new LinkedHashMap<>();
        Map<List<String>, List<Score>> byCell = new LinkedHashMap<>();
        for (Cell cell : cells) {
            byCell.put(List.of(cell.condition, cell.design), new ArrayList<>());
            firstSeed(cell.setup, cell.design, seeds)
                    .ifPresent(seed -> groups.computeIfAbsent(dynamics(cell, seed), _ -> new ArrayList<>())
                            .add(cell));
        }
        List<Job> jobs = new ArrayList<>();
        groups.values().forEach(group -> jobs.addAll(jobs(List.copyOf(group), seeds, question)));
        for (Score score : runner.run(stage, jobs)) {
            Objects.requireNonNull(byCell.get(List.of(score.condition(), score.design())))
                    .add(score);
        }
        return byCell.values().stream().flatMap(List::stream).toList();
    }

    private static Model model(Cell cell, long seed) {
        return cell.setup.reservoir().model(cell.setup.design(cell.design, seed).orElseThrow(), seed);
    }

    private static Object dynamics(Cell cell, long seed) {
        Setup setup = cell.setup;
        return Arrays.asList(
                cell.design,
                setup.measurement().ensembles(model(cell, seed)),
                setup.reservoir().initialState(),
                setup.protocol().washout(),
                setup.protocol().length(),
                setup.matching());
    }

    private static List<Job> jobs(List<Cell> group, List<Long> seeds, Question question) {
        Cell first = group.getFirst();
        Setup setup = first.setup;
        Model model = model(first, firstSeed(setup, first.design, seeds).orElseThrow());
        double terms = 1
                + model.jumps().stream()
                                .mapToDouble(
                                        jump -> Math.pow(jump.operator().terms().size(), 2))
                                .sum()
                        / (20.0 * model.qubits());
        double readout = 4.0
                * Double.BYTES
                * features(setup, model)
                * setup.protocol().split().rows();
        return seeds.stream()
                .filter(seed -> group.stream()
                        .anyMatch(cell -> cell.setup.design(cell.design, seed).isPresent()))
                .map(seed -> {
                    String key = first.condition + "/" + first.design + "/" + seed;
                    Job job = Job.of(
                            key,
                            model.qubits(),
                            terms * setup.protocol().length(),
                            threads -> score(group, seed, threads, question));
                    return job.needing(readout);
                })
                .toList();
    }

    private static List<Score> score(List<Cell> group, long seed, int threads, Question question) {
        var trial = new Trial(seed, threads);
        List<Score> scores = new ArrayList<>();
        for (Cell cell : group) {
            int qubits = cell.setup.reservoir().qubits();
            cell.setup
                    .design(cell.design, seed)
                    .map(design -> at(
                            cell.condition,
                            cell.design,
                            ", seed " + seed,
                            () -> question.ask(trial, cell.setup, design)))
                    .orElse(Map.of())
                    .forEach((metric, value) ->
                            scores.add(new Score(cell.condition, cell.design, qubits, seed, metric, value)));
        }
        return scores;
    }

    private static <T> T at(String condition, String design, String more, Supplier<T> action) {
        try {
            return action.get();
        } catch (InputException e) {
            throw e.at("design \"" + design + "\"" + (condition.isEmpty() ? "" : " at " + condition) + more);
        }
    }
}
