package org.qrc4j.design;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Summary;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.task.Task;

/// The scores of designs against the shots of each setting.
///
/// @param results a condition for each number of `shots`
/// @param shots the number that the design was made for, or 10,000 if it was made for exact features
public record ShotCurves(Results results, long shots) {
    private static final long FEWEST = 100;
    private static final long MOST = 10_000_000_000L;

    /// How the design compares with the reference that needs the fewest shots to score as well.
    ///
    /// @param score the design's mean at the curves' own number of shots
    /// @param reference that design's label
    /// @param factor how many times as many shots the reference needs, interpolated on a logarithmic scale
    /// @param exact false if that lies beyond the shots that were tried, so that `factor` is the nearer end
    public record Saving(double score, String reference, double factor, boolean exact) {}

    /// Null if the measurement would take more readings than a run may have.
    static @Nullable ShotCurves of(Setup setup, Search search, List<Long> seeds, Runner runner) {
        Measurement served = search.served(setup).getLast();
        long own = served.runs().isEmpty() ? Search.STANDARD.shots() : Collections.max(served.runs());
        List<Long> all = LongStream.concat(LongStream.iterate(FEWEST, n -> n <= MOST, n -> 10 * n), LongStream.of(own))
                .sorted()
                .distinct()
                .boxed()
                .toList();
        Experiment experiment = Experiment.of(setup).withSeeds(seeds).sweep("shots", all, (usual, n) -> {
            List<Long> runs = served.runs().isEmpty()
                    ? List.of(n)
                    : served.runs().stream()
                            .map(each -> Math.max(1, Math.round((double) each / own * n)))
                            .toList();
            return usual.withMeasurement(
                    switch (served) {
                        case Measurement.Independent _ -> new Measurement.Independent(n);
                        case Measurement.Weak weak -> new Measurement.Weak(weak.strength(), runs);
                        default -> new Measurement.Grouped(runs);
                    });
        });
        try {
            runner.workers().require(experiment.check());
        } catch (InputException _) {
            return null;
        }
        return new ShotCurves(experiment.run(runner), own);
    }

    /// One design's summaries on `task`, by rising shots.
    public SortedMap<Long, Summary> curve(String design, Task task) {
        SortedMap<Long, Summary> curve = new TreeMap<>();
        results.summaries().stream()
                .filter(summary ->
                        summary.design().equals(design) && summary.task().equals(task))
                .forEach(summary -> curve.put(summary.condition().get("shots", Long.class), summary));
        return curve;
    }

    /// Nothing if no other design has qubits that forget their start.
    public Optional<Saving> saving(Task task) {
        double score = Objects.requireNonNull(curve(Designer.NAME, task).get(shots))
                .estimate()
                .mean();
        return results.selections().getFirst().setup().designs().stream()
                .filter(design -> design.baseline() == null)
                .map(Design::label)
                .distinct()
                .filter(label -> !label.equals(Designer.NAME))
                .filter(label -> Double.isFinite(lastScore(label, task) + score))
                .map(label -> saving(label, task, score))
                .min(Comparator.comparingDouble(Saving::factor)
                        .thenComparingDouble(saving -> -task.metric().sign() * lastScore(saving.reference, task)));
    }

    private double lastScore(String design, Task task) {
        return curve(design, task).lastEntry().getValue().estimate().mean();
    }

    private Saving saving(String reference, Task task, double score) {
        double fewer = 0;
        double below = 0;
        for (var point : curve(reference, task).entrySet()) {
            double lead = task.metric().sign() * (point.getValue().estimate().mean() - score);
            double factor = (double) point.getKey() / shots;
            if (lead >= 0) {
                return new Saving(
                        score,
                        reference,
                        fewer == 0 ? factor : fewer * Math.pow(factor / fewer, below / (below - lead)),
                        fewer > 0);
            }
            fewer = factor;
            below = lead;
        }
        return new Saving(score, reference, fewer, false);
    }
}
