package org.qrc4j.measurement;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Backaction;
import org.qrc4j.model.Model;
import org.qrc4j.random.Rng;

/// How features are estimated. Noise is added to exact values and never feeds back into the state.
public sealed interface Measurement extends Serializable {
    Measurement EXACT = new Exact();

    long MAX_SHOTS = 1_000_000_000_000L;

    /// The systems whose exact features the estimate needs.
    List<Model> ensembles(Model model);

    /// The features of `model`, from the exact features of each of its [#ensembles].
    Matrix estimate(Model model, List<Matrix> exact, Rng g);

    /// What that estimate gives on average, and how it scatters.
    Noise noise(Model model);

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
        public List<Model> ensembles(Model model) {
            return List.of(model);
        }

        @Override
        public Matrix estimate(Model model, List<Matrix> exact, Rng g) {
            return exact.getFirst();
        }

        @Override
        public Noise noise(Model model) {
            return Noise.independent(model, Double.POSITIVE_INFINITY);
        }

        @Override
        public Map<String, Double> preparations(Model model, int washout, int memory, int rows) {
            return Map.of();
        }
    }

    /// Each feature from its own `shots` outcomes of ±1.
    record Independent(long shots) implements Measurement {
        public Independent {
            Require.between("shots", shots, 1, MAX_SHOTS);
        }

        @Override
        public List<Model> ensembles(Model model) {
            return List.of(model);
        }

        @Override
        public Matrix estimate(Model model, List<Matrix> exact, Rng g) {
            Matrix x = exact.getFirst();
            return Matrix.of(
                    x.rows(),
                    x.columns(),
                    (k, j) -> 2.0 * g.binomial(shots, Math.clamp((1 + x.get(k, j)) / 2, 0, 1)) / shots - 1);
        }

        @Override
        public Noise noise(Model model) {
            return Noise.independent(model, (double) shots);
        }

        @Override
        public Map<String, Double> preparations(Model model, int washout, int memory, int rows) {
            return replayed((double) shots * model.features(), washout, memory, rows);
        }
    }

    /// Features that one setting of the axes measures together pool their `shots`, so the cost is that of
    /// [Independent] and the noise is less.
    record Grouped(long shots) implements Measurement {
        public Grouped {
            Require.between("shots", shots, 1, MAX_SHOTS);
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
            Matrix all = exact.getFirst().reshaped(exact.getFirst().rows() * model.virtualNodes());
            List<Matrix> estimates = new ArrayList<>();
            int start = 0;
            for (Setting setting : settings) {
                Matrix moments = all.columns(
                        IntStream.range(start, start + setting.outcomes()).toArray());
                estimates.add(setting.eachRow(moments, row -> setting.project(row, shots * setting.size(), g)));
                start += setting.outcomes();
            }
            return Setting.join(model, settings, estimates);
        }

        @Override
        public Noise noise(Model model) {
            return Noise.grouped(model, (double) shots);
        }

        @Override
        public Map<String, Double> preparations(Model model, int washout, int memory, int rows) {
            return replayed((double) shots * model.features(), washout, memory, rows);
        }
    }

    /// Online weak measurement: at each reading every qubit yields g·(±1) plus unit Gaussian noise, and the
    /// run goes on. Each setting of the axes is its own ensemble, with `shots` runs per feature.
    ///
    /// @param strength g, which damps off-axis components by exp(−g²/2) per reading
    /// @param shots null for an infinite ensemble, which leaves only the back-action
    record Weak(double strength, @Nullable Long shots) implements Measurement {
        public Weak {
            Require.that(strength >= 1e-6 && strength <= 1e6, "g", "between 1e-6 and 1e6", strength);
            if (shots != null) {
                Require.between("shots", shots, 1, MAX_SHOTS);
            }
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
            for (int e = 0; e < settings.size(); e++) {
                Setting setting = settings.get(e);
                Matrix moments = exact.get(e).reshaped(exact.get(e).rows() * model.virtualNodes());
                estimates.add(setting.eachRow(
                        moments,
                        row -> shots == null
                                ? setting.exact(row)
                                : setting.weakly(row, strength, shots * setting.size(), g)));
            }
            return Setting.join(model, settings, estimates);
        }

        @Override
        public Noise noise(Model model) {
            return Noise.weak(model, strength, shots == null ? Double.POSITIVE_INFINITY : shots.doubleValue());
        }

        @Override
        public Map<String, Double> preparations(Model model, int washout, int memory, int rows) {
            return shots == null
                    ? Map.of()
                    : Map.of("online", (double) shots * model.observables().size() * ((double) washout + rows));
        }
    }
}
