package org.qrc4j.design;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Summary;
import org.qrc4j.model.Design;

/// What a search found, and how that tested beside the other designs.
///
/// @param search what was asked for
/// @param finds one per reservoir, or one for all
/// @param results the scores of the designs that were found and of the set-up's own, on inputs that the search never
/// saw
/// @param byShots the same test at other numbers of shots; null if the readings are too many for that
/// @param underErrors the designs' scores for each `draw` of the search's errors, of which draw 0 has none; null
///     without errors
public record Designed(
        Search search,
        List<Find> finds,
        Results results,
        @Nullable ShotCurves byShots,
        @Nullable Results underErrors) {
    /// One design, with the way to it.
    ///
    /// @param design the best that any start reached
    /// @param start the number of the start that led to it
    /// @param curves for each start, the objective at each step: the weighted mean of the logarithms of the scores,
    /// with errors negated
    /// @param numbers the values of what was designed beside the jumps, by name
    public record Find(Design design, int start, List<List<Double>> curves, Map<String, Double> numbers) {}

    public Designed {
        finds = List.copyOf(finds);
    }

    /// The design of each find, in order.
    public List<Design> designs() {
        return finds.stream().map(Find::design).toList();
    }

    /// For each task, the paired gain over each of the other designs.
    public List<Summary> gains() {
        return results.against(Designer.NAME);
    }
}
