package org.qrc4j.experiment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.qrc4j.statistics.Estimate;
import org.qrc4j.statistics.PairedTests;
import org.qrc4j.task.Task;

/// How one design did on one task in one condition.
///
/// @param condition the values of the swept settings
/// @param task what was scored
/// @param design its label
/// @param qubits the size of the reservoir
/// @param estimate the mean score over the reservoirs that were kept
/// @param leftOut the reservoirs that do not forget, which enter neither the estimate nor the effect
/// @param effect null for the reference itself, and where no reservoir is left to pair
public record Summary(
        Condition condition,
        Task task,
        String design,
        int qubits,
        Estimate estimate,
        int leftOut,
        @Nullable Effect effect) {
    /// Scores that agree to this share are a tie, since a readout turns the features' errors into as much.
    private static final double TIE = 1e-8;

    /// The paired difference from the reference, signed so that positive is better.
    ///
    /// @param reference the label of the design that it is compared with
    /// @param estimate the mean difference over paired reservoirs, in the units of the score
    /// @param wins the reservoirs on which it is better
    /// @param signTest the two-sided p of the sign test
    /// @param signFlip the two-sided p of the sign-flip test
    /// @param holm the sign-flip p, adjusted over all effects of the condition
    public record Effect(
            String reference, Estimate estimate, int wins, double signTest, double signFlip, double holm) {}

    /// By task, then by design. `designs` are those of one condition, the reference first.
    static List<Summary> of(List<Selection> designs, ScoreTable table) {
        List<Summary> summaries = designs.getFirst().setup().tasks().stream()
                .flatMap(task -> designs.stream()
                        .map(design -> of(design, designs.getFirst().design(), task, task.name(), table)))
                .toList();
        return adjusted(summaries);
    }

    /// By design, for another `metric` of a task. Its effects are adjusted among themselves.
    static List<Summary> of(List<Selection> designs, Task task, String metric, ScoreTable table) {
        return adjusted(designs.stream()
                .map(design -> of(design, designs.getFirst().design(), task, metric, table))
                .toList());
    }

    /// By task, then by reference: `design` against each other of the `designs` of its condition.
    static List<Summary> against(Selection design, List<Selection> designs, ScoreTable table) {
        return adjusted(design.setup().tasks().stream()
                .flatMap(task -> designs.stream()
                        .filter(other -> !other.design().equals(design.design()))
                        .map(other -> of(design, other.design(), task, task.name(), table)))
                .toList());
    }

    /// With Holm's correction over all their effects.
    private static List<Summary> adjusted(List<Summary> summaries) {
        Iterator<Double> adjusted = Arrays.stream(PairedTests.holm(summaries.stream()
                        .map(Summary::effect)
                        .filter(Objects::nonNull)
                        .mapToDouble(Effect::signFlip)
                        .toArray()))
                .iterator();
        List<Summary> family = new ArrayList<>();
        for (Summary s : summaries) {
            Effect e = s.effect;
            family.add(
                    e == null
                            ? s
                            : new Summary(
                                    s.condition,
                                    s.task,
                                    s.design,
                                    s.qubits,
                                    s.estimate,
                                    s.leftOut,
                                    new Effect(
                                            e.reference, e.estimate, e.wins, e.signTest, e.signFlip, adjusted.next())));
        }
        return family;
    }

    private static Summary of(Selection selection, String reference, Task task, String metric, ScoreTable table) {
        String condition = selection.condition().name();
        String design = selection.design();
        Map<Long, Double> own = table.ranked(condition, design, metric);
        Map<Long, Double> base = table.ranked(condition, reference, metric);
        double[] gains = own.entrySet().stream()
                .filter(entry -> base.containsKey(entry.getKey()))
                .mapToDouble(entry -> {
                    double difference = entry.getValue() - Objects.requireNonNull(base.get(entry.getKey()));
                    return Math.abs(difference) <= TIE * Math.abs(entry.getValue())
                            ? 0
                            : task.metric().sign() * difference;
                })
                // Where nothing is drawn, further seeds are no further evidence.
                .limit(
                        selection.setup().isDrawn(design, task)
                                        || selection.setup().isDrawn(reference, task)
                                ? Long.MAX_VALUE
                                : 1)
                .toArray();
        Effect effect = null;
        if (!design.equals(reference) && gains.length > 0) {
            double p = PairedTests.signFlip(gains);
            effect = new Effect(reference, Estimate.of(gains), PairedTests.wins(gains), PairedTests.sign(gains), p, p);
        }
        int leftOut = table.values(condition, design, metric).size() - own.size();
        return new Summary(
                selection.condition(),
                task,
                design,
                selection.setup().reservoir().qubits(),
                table.estimate(condition, design, metric),
                leftOut,
                effect);
    }
}
