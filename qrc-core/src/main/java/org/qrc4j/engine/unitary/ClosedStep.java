package org.qrc4j.engine.unitary;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Formula;
import org.qrc4j.step.Evolve;
import org.qrc4j.step.Operation;
import org.qrc4j.step.Read;
import org.qrc4j.step.Reset;

/// A step that resets some sites and then only evolves and reads, for fixed times, under a fixed Hamiltonian with no
/// jumps.
///
/// Matrices of this package list the kept sites first and the reset ones last, so the reset sites are the low bits of
/// an index.
///
/// @param populations by reset site, rising
/// @param readings the time of each, from the start of the step
record ClosedStep(Model model, SortedMap<Integer, Formula> populations, List<Double> readings, double duration) {
    /// Nothing if the model is of another kind.
    static Optional<ClosedStep> of(Model model) {
        if (!model.allJumps().isEmpty()
                || !model.hamiltonian().isConstant()
                || model.times().isEmpty()) {
            return Optional.empty();
        }
        SortedMap<Integer, Formula> populations = new TreeMap<>();
        List<Double> readings = new ArrayList<>();
        double time = 0;
        for (Operation operation : model.step()) {
            switch (operation) {
                case Reset reset -> {
                    if (time > 0 || !readings.isEmpty()) {
                        return Optional.empty();
                    }
                    reset.sites().forEach(site -> populations.put(site, reset.population()));
                }
                case Read _ -> readings.add(time);
                case Evolve(Formula.Literal(double length), int count) -> {
                    for (int k = 1; k <= count; k++) {
                        readings.add(time + length * ((double) k / count));
                    }
                    time += length;
                }
                default -> {
                    return Optional.empty();
                }
            }
        }
        // Without a reset nothing damps the propagator's rounding, and no input enters either.
        return populations.isEmpty()
                ? Optional.empty()
                : Optional.of(new ClosedStep(model, populations, readings, time));
    }

    int dimension() {
        return 1 << model.qubits();
    }

    int resetDimension() {
        return 1 << populations.size();
    }

    int keptDimension() {
        return dimension() / resetDimension();
    }

    /// The products of 1, X and Z over the reset sites, which span their real states.
    int forms() {
        return (int) Math.pow(3, populations.size());
    }

    /// For each site of the model, its place in this package's matrices.
    List<Integer> places() {
        List<Integer> order = Stream.concat(
                        IntStream.range(0, model.qubits()).boxed().filter(site -> !populations.containsKey(site)),
                        populations.keySet().stream())
                .toList();
        return IntStream.range(0, model.qubits()).mapToObj(order::indexOf).toList();
    }
}
