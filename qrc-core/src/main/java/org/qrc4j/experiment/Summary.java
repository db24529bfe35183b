package org.qrc4j.experiment;

import java.util.ArrayList;
import java.util.Arrays;
import org.qrc4j.statistics.Estimate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.qrc4j.statistics.PairedTests;
import org.qrc4j.task.Task;
/// How one design did on one task in one condition.
///
/// @param leftOut the reservoirs that do not forget, which enter neither the estimate nor the effect
/// @param effect null for the reference itself, and where no reservoir is left to pair
public record Summary(Point condition, Task task, String design, int qubits, Estimate estimate, int leftOut, @Nullable Effect effect) {
    /// The paired difference from the reference, signed so that positive is better.
    ///
    /// @param holm the sign-flip p, adjusted over all effects of the condition
    public record Effect(String reference, Estimate estimate, int wins, double signTest, double signFlip, double holm) {}

    /// By task, then by design. `designs` are those of one condition, the reference first.
    static List<Summary> of(List<Selection> designs, ScoreTable table) {
        Selection reference = designs.getFirst();
        String condition = reference.condition().name();
        record Pairs(Task task, Selection selection, double[] differences) {}
        List<Pairs> rows = new ArrayList<>();
        for (Task task : reference.setup().tasks()) {
            Map<Long, Double> base = table.ranked(condition, reference.design(), task.name());
            for (Selection selection : designs) {
                Map<Long, Double> own = selection.design().equals(reference.design()) ? Map.of() : table.ranked(condition, selection.design(), task.name());
                rows.add(new Pairs(task, selection, Arrays.stream(ScoreTable.differences(own, base)).map(d -> task.metric().sign() * d + 0.0).toArray()));
            }
        }
        double[] flips = rows.stream().filter(row -> row.differences.length > 0).mapToDouble(row -> PairedTests.signFlip(row.differences)).toArray();
        double[] holm = PairedTests.holm(flips);

        List<Summary> summaries = new ArrayList<>();
        int test = 0;
        for (Pairs row : rows) {
            double[] d = row.differences;
            Effect effect = null;
            if (d.length > 0) {
                effect = new Effect(reference.design(), Estimate.of(d), PairedTests.wins(d), PairedTests.sign(d), flips[test], holm[test]);
                test++;
            }
            String design = row.selection.design();
            Estimate estimate = table.estimate(condition, design, row.task.name());
            int leftOut = table.values(condition, design, row.task.name()).size() - estimate.n();
            summaries.add(new Summary(reference.condition(), row.task, design, row.selection.setup().reservoir().qubits(), estimate, leftOut, effect));
        }
        return summaries;
    }
}
