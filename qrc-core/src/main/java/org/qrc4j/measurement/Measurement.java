package org.qrc4j.measurement;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Model;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Backaction;

/// How features are estimated. Noise is added to exact values, and reaches the state only through feedback.
public sealed interface Measurement extends Serializable {
    /// The expectation values themselves.
    Measurement EXACT = new Exact();

    /// The most runs of one setting.
    long MAX_SHOTS = 1_000_000_000_000L;

    /// The runs of each setting: one number for all, or one for each. It is empty if the features have no shot noise.
    List<Long> runs();

    /// How many Pauli strings each setting measures.
    List<Integer> settings(Model model);

    /// Whether the features have shot noise.
    boolean isNoisy();

    private static List<Long> checked(List<Long> shots) {
        shots.forEach(count -> Require.between("shots", count, 1, MAX_SHOTS));
        return List.copyOf(shots);
    }

    /// The runs of all settings together.
    private static double total(List<Long> shots, Model model) {
        return Arrays.stream(Setting.shots(Setting.of(model), shots)).sum();
    }

    /// The systems whose exact features the estimate needs.
    @Internal
    List<Model> ensembles(Model model);

    /// The features of `model`, from the exact features of each of its [#ensembles].
    @Internal
    Matrix estimate(Model model, List<Matrix> exact, Rng g);

    /// What that estimate gives on average, and how it scatters.
    ShotNoise noise(Model model);

    /// How many inputs a device must prepare to give `rows` feature rows, by the way it is run.
    ///
    /// @param washout the inputs before the first row
    /// @param memory the inputs after which the start is forgotten
    Map<String, Double> preparations(Model model, int washout, int memory, int rows);

    /// A projective measurement ends its run. `restart` replays all earlier inputs, `rewind` only those that matter.
    private static Map<String, Double> replayed(double runsPerRow, int washout, int memory, int rows) {
        Map<String, Double> counts = new LinkedHashMap<>();
        counts.put("restart", runsPerRow * rows * (washout + (rows + 1) / 2.0));
        counts.put("rewind", runsPerRow * rows * (memory + 1.0));
        return counts;
    }

    /// The expectation values themselves.
    record Exact() implements Measurement {
        @Override
        public List<Long> runs() {
            return List.of();
        }

        @Override
        public List<Integer> settings(Model model) {
            return Setting.sizes(model);
        }

        @Override
        public boolean isNoisy() {
            return false;
        }

        @Override
        public List<Model> ensembles(Model model) {
            return List.of(model);
        }

        @Override
        public Matrix estimate(Model model, List<Matrix> exact, Rng g) {
            return exact.getFirst();
        }

        @Override
        public ShotNoise noise(Model model) {
            return ShotNoise.none(model);
        }

        @Override
        public Map<String, Double> preparations(Model model, int washout, int memory, int rows) {
            return Map.of();
        }
    }

    /// Each Pauli string in the observables is a setting of its own, with `shots` outcomes of ±1.
    ///
    /// @param shots the runs per string and reading
    record Independent(long shots) implements Measurement {
        public Independent {
            Require.between("shots", shots, 1, MAX_SHOTS);
        }

        @Override
        public List<Long> runs() {
            return List.of(shots);
        }

        @Override
        public boolean isNoisy() {
            return true;
        }

        @Override
        public List<Integer> settings(Model model) {
            return Collections.nCopies(new Decomposition(model).strings.size(), 1);
        }

        @Override
        public List<Model> ensembles(Model model) {
            return List.of(model.withObservables(new Decomposition(model).strings));
        }

        @Override
        public Matrix estimate(Model model, List<Matrix> exact, Rng g) {
            Matrix x = exact.getFirst();
            return new Decomposition(model)
                    .combine(Matrix.of(
                            x.rows(),
                            x.columns(),
                            (k, j) -> 2.0 * g.binomial(shots, Math.clamp((1 + x.get(k, j)) / 2, 0, 1)) / shots - 1));
        }

        @Override
        public ShotNoise noise(Model model) {
            return ShotNoise.independent(model, (double) shots);
        }

        @Override
        public Map<String, Double> preparations(Model model, int washout, int memory, int rows) {
            return replayed((double) shots * settings(model).size() * model.readings(), washout, memory, rows);
        }
    }

    /// Each setting of the axes is run so many times, and every run gives an outcome for all observables that fit it.
    ///
    /// @param runs one number for all settings, or one for each
    record Grouped(List<Long> runs) implements Measurement {
        public Grouped {
            Require.that(!runs.isEmpty(), "shots", "at least one number", "empty");
            runs = checked(runs);
        }

        /// With `shots` runs of every setting.
        public Grouped(long shots) {
            this(List.of(shots));
        }

        @Override
        public List<Integer> settings(Model model) {
            return Setting.sizes(model);
        }

        @Override
        public boolean isNoisy() {
            return true;
        }

        @Override
        public List<Model> ensembles(Model model) {
            return List.of(model.withObservables(Setting.of(model).stream()
                    .flatMap(setting -> setting.strings().stream())
                    .toList()));
        }

        @Override
        public Matrix estimate(Model model, List<Matrix> exact, Rng g) {
            List<Setting> settings = Setting.of(model);
            Matrix all = exact.getFirst().reshaped(exact.getFirst().rows() * model.readings());
            List<Matrix> estimates = new ArrayList<>();
            double[] shots = Setting.shots(settings, runs);
            int start = 0;
            for (Setting setting : settings) {
                long count = (long) shots[estimates.size()];
                Matrix moments = all.columns(
                        IntStream.range(start, start + setting.outcomes()).toArray());
                estimates.add(setting.eachRow(moments, row -> setting.project(row, count, g)));
                start += setting.outcomes();
            }
            return Setting.join(model, settings, estimates);
        }

        @Override
        public ShotNoise noise(Model model) {
            return ShotNoise.grouped(model, runs);
        }

        @Override
        public Map<String, Double> preparations(Model model, int washout, int memory, int rows) {
            return replayed(total(runs, model) * model.readings(), washout, memory, rows);
        }
    }

    /// Online weak measurement: at each reading every qubit yields g·(±1) plus unit Gaussian noise, and the
    /// run goes on. Each setting of the axes is its own ensemble.
    ///
    /// @param strength g, which damps off-axis components by exp(−g²/2) per reading
    /// @param runs the size of every ensemble or of each; empty for infinite ones, which leave only the back-action
    record Weak(double strength, List<Long> runs) implements Measurement {
        public Weak {
            Require.that(strength >= 1e-6 && strength <= 1e6, "g", "between 1e-6 and 1e6", strength);
            runs = checked(runs);
        }

        /// With `shots` runs in every ensemble.
        public Weak(double strength, long shots) {
            this(strength, List.of(shots));
        }

        @Override
        public List<Integer> settings(Model model) {
            return Setting.sizes(model);
        }

        @Override
        public boolean isNoisy() {
            return !runs.isEmpty();
        }

        @Override
        public List<Model> ensembles(Model model) {
            double damping = Math.exp(-strength * strength / 2);
            return Setting.of(model).stream()
                    .map(setting -> model.withObservables(setting.strings())
                            .withBackaction(new Backaction(setting.basis(), damping)))
                    .toList();
        }

        @Override
        public Matrix estimate(Model model, List<Matrix> exact, Rng g) {
            List<Setting> settings = Setting.of(model);
            List<Matrix> estimates = new ArrayList<>();
            double[] shots = Setting.shots(settings, runs);
            for (int e = 0; e < settings.size(); e++) {
                double count = shots[e];
                Setting setting = settings.get(e);
                Matrix moments = exact.get(e).reshaped(exact.get(e).rows() * model.readings());
                estimates.add(setting.eachRow(
                        moments, row -> isNoisy() ? setting.weakly(row, strength, count, g) : setting.exact(row)));
            }
            return Setting.join(model, settings, estimates);
        }

        @Override
        public ShotNoise noise(Model model) {
            return ShotNoise.weak(model, strength, runs);
        }

        @Override
        public Map<String, Double> preparations(Model model, int washout, int memory, int rows) {
            return isNoisy() ? Map.of("online", total(runs, model) * ((double) washout + rows)) : Map.of();
        }
    }
}
