package org.qrc4j.forecast;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Reservoir;

/// The reservoirs among which a forecast chooses: every combination of the lists, on the couplings of one seed.
///
/// @param multipliers factors on each design's rates
public record Reservoirs(
        Reservoir reservoir,
        long seed,
        List<Design> designs,
        List<Double> multipliers,
        List<Double> dts,
        List<Integer> virtualNodes,
        Measurement measurement)
        implements Serializable {
    /// The paper's first reservoir, measured exactly.
    public static final Reservoirs STANDARD = new Reservoirs(
            Reservoir.STANDARD,
            Experiment.seeds(Experiment.STANDARD_ENTROPY, 1).getFirst(),
            Stream.of(Family.LOCAL, Family.COLLECTIVE, Family.PAIR_LOSS)
                    .map(Design::of)
                    .toList(),
            List.of(0.25, 1.0, 4.0),
            List.of(0.25, 0.5, 1.0, 2.0),
            List.of(1, 2, 4),
            Measurement.EXACT);

    public Reservoirs {
        designs = List.copyOf(Require.distinct("designs", designs));
        multipliers = List.copyOf(Require.distinct("multipliers", multipliers));
        dts = List.copyOf(Require.distinct("dts", dts));
        virtualNodes = List.copyOf(Require.distinct("virtual nodes", virtualNodes));
    }

    /// With the reservoir of another ensemble and seed. A step of its own has no `dts` or `virtualNodes` to choose, and
    /// one that does not evolve has no design but `none`.
    public Reservoirs withReservoir(Reservoir value, long valueSeed) {
        return new Reservoirs(
                value,
                valueSeed,
                value.evolves() ? designs : List.of(Design.NONE),
                value.evolves() ? multipliers : List.of(1.0),
                dts,
                virtualNodes,
                measurement);
    }

    /// These designs, each at the strength that it has. The classical ones take part in every forecast, so they may be
    /// named, but not set.
    public Reservoirs withDesigns(List<Design> value) {
        List<Design> quantum =
                value.stream().filter(design -> design.baseline() == null).toList();
        if (quantum.isEmpty()
                || value.stream()
                        .map(Design::baseline)
                        .anyMatch(baseline ->
                                baseline != null && !baseline.settings().isEmpty())) {
            throw new InputException(
                    "esn and linear take part in every forecast, which tunes them itself; name a design with qubits, and give them no settings");
        }
        return new Reservoirs(reservoir, seed, quantum, List.of(1.0), dts, virtualNodes, measurement);
    }

    public Reservoirs withDts(Double... value) {
        return new Reservoirs(reservoir, seed, designs, multipliers, List.of(value), virtualNodes, measurement);
    }

    public Reservoirs withVirtualNodes(Integer... value) {
        return new Reservoirs(reservoir, seed, designs, multipliers, dts, List.of(value), measurement);
    }

    public Reservoirs withMeasurement(Measurement value) {
        return new Reservoirs(reservoir, seed, designs, multipliers, dts, virtualNodes, value);
    }
}
