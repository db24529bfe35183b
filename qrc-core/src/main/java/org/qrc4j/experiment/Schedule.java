package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.qrc4j.InputException;
import org.qrc4j.model.Model;
import org.qrc4j.task.RandomInputTask;
import org.qrc4j.task.Task;

/// Turns the cells of an experiment into jobs, and their scores back into a fixed order.
final class Schedule {
    /// One design under one set-up.
    record Cell(String condition, Setup setup, String design) implements Serializable {
        boolean appliesTo(long seed) {
            return setup.design(design, seed).isPresent();
        }

        Optional<Long> firstSeed(List<Long> seeds) {
            return seeds.stream().filter(this::appliesTo).findFirst();
        }

        Model model(long seed) {
            return setup.reservoir().model(setup.requireDesign(design, seed), seed);
        }

        /// Names this cell, and `more`, in any mistake that `action` finds.
        <T> T at(String more, Supplier<T> action) {
            try {
                return action.get();
            } catch (InputException e) {
                throw e.at("design \"" + design + "\"" + (condition.isEmpty() ? "" : " at " + condition) + more);
            }
        }
    }

    /// What to find out about each cell.
    enum Question {
        SCORE,
        INSPECT
    }

    /// About the steps that the probe of the automatic washout adds, and those of an inspection.
    private static final double PROBE_STEPS = 200;

    private static final double INSPECTION_STEPS = 2000;

    private Schedule() {}

    /// The scores by cell, then by seed.
    static List<Score> run(Runner runner, String stage, List<Cell> cells, List<Long> seeds, Question question) {
        // Cells that differ only after the simulation go into one job, which then simulates once.
        Map<Object, List<Cell>> groups = new LinkedHashMap<>();
        Map<List<String>, List<Score>> byCell = new LinkedHashMap<>();
        for (Cell cell : cells) {
            byCell.put(List.of(cell.condition, cell.design), new ArrayList<>());
            cell.firstSeed(seeds)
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

    private static Object dynamics(Cell cell, long seed) {
        Setup setup = cell.setup;
        return Arrays.asList(
                cell.design,
                setup.measurement().ensembles(cell.model(seed)),
                setup.reservoir().initialState(),
                setup.protocol().washout(),
                setup.protocol().length(),
                setup.matching());
    }

    private static List<Job> jobs(List<Cell> group, List<Long> seeds, Question question) {
        Cell first = group.getFirst();
        Model model = first.model(first.firstSeed(seeds).orElseThrow());
        double terms = 1
                + model.jumps().stream()
                                .mapToDouble(
                                        jump -> Math.pow(jump.operator().terms().size(), 2))
                                .sum()
                        / (20.0 * model.qubits());
        double bytes = group.stream()
                .mapToDouble(cell -> Preflight.bytes(cell.setup, model, question))
                .max()
                .orElseThrow();
        double steps = question == Question.INSPECT ? INSPECTION_STEPS : steps(first.setup, model);
        return seeds.stream()
                .filter(seed -> group.stream().anyMatch(cell -> cell.appliesTo(seed)))
                .map(seed -> Job.of(
                                first.condition + "/" + first.design + "/" + seed,
                                model.qubits(),
                                terms * steps,
                                threads -> score(group, seed, threads, question))
                        .taking(steps)
                        .needing(bytes))
                .toList();
    }

    /// Tasks with random inputs share a trajectory if it has the same nodes and the same length.
    private static double steps(Setup setup, Model model) {
        Map<List<Object>, Double> runs = new HashMap<>();
        for (Task task : setup.tasks()) {
            int length = setup.protocol(task, model).length();
            int stretches = setup.measurement().ensembles(setup.forTask(model, task)).stream()
                    .mapToInt(ensemble -> ensemble.backaction() == null ? 1 : ensemble.virtualNodes())
                    .sum();
            runs.put(
                    List.of(task instanceof RandomInputTask ? task.virtualNodes() : task.name(), length),
                    stretches * (length + (setup.autoWashout() ? PROBE_STEPS : 0)));
        }
        return runs.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static List<Score> score(List<Cell> group, long seed, int threads, Question question) {
        var trial = new Trial(seed, threads);
        List<Score> scores = new ArrayList<>();
        for (Cell cell : group) {
            int qubits = cell.setup.reservoir().qubits();
            cell.setup
                    .design(cell.design, seed)
                    .map(design -> cell.at(
                            ", seed " + seed,
                            () -> question == Question.INSPECT
                                    ? trial.inspect(cell.setup, design)
                                    : trial.score(cell.setup, design)))
                    .orElse(Map.of())
                    .forEach((metric, value) ->
                            scores.add(new Score(cell.condition, cell.design, qubits, seed, metric, value)));
        }
        return scores;
    }
}
