package org.qrc4j.forecast;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.machine.Lags;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.machine.SideBySide;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;

/// The machines of a forecast, put together from those of the library.
final class Machines {
    private Machines() {}

    /// `machine`, whose features are followed by the latest `lags` rows, so that it need only add what is not linear.
    static Machine withLags(Machine machine, int lags, int columns) {
        return new SideBySide(List.of(
                machine instanceof QuantumMachine ? new Compressed(machine) : machine, new Lags(lags, columns, false)));
    }

    /// The reservoir in such a machine, if it has one.
    static Optional<QuantumMachine> reservoir(Machine machine) {
        return machine instanceof SideBySide(List<Machine> parts)
                        && parts.getFirst() instanceof Compressed(QuantumMachine quantum)
                ? Optional.of(quantum)
                : Optional.empty();
    }

    /// One outlier would enter a product squared.
    static Machine lags(int count, int columns, boolean quadratic) {
        return quadratic ? new Compressed(new Lags(count, columns, true)) : new Lags(count, columns, false);
    }

    /// `model` with a channel for each column. A single drive is shared out, site i going to column i mod `columns`.
    static Model forColumns(Model model, int columns) {
        if (model.channels() >= columns) {
            return model;
        }
        Map<Formula, PauliSum> others = new LinkedHashMap<>(model.hamiltonian().terms());
        PauliSum drive = Objects.requireNonNullElse(others.remove(Formula.input(0)), PauliSum.ZERO);
        List<PauliSum> drives = IntStream.range(0, columns)
                .mapToObj(c -> PauliSum.of(drive.terms().entrySet().stream()
                        .filter(term ->
                                Integer.numberOfTrailingZeros(term.getKey().support()) % columns == c)
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))))
                .toList();
        if (model.channels() > 1 || drives.stream().anyMatch(PauliSum::isZero)) {
            throw new InputException("there are " + columns
                    + " columns to feed, but the reservoir has no drive or driven qubit for each; use fewer inputs, more qubits or drives, or s0 to s"
                    + (columns - 1) + " in the step");
        }
        Operator rest = Operator.sum(others.entrySet().stream()
                .map(term -> Operator.of(term.getKey(), term.getValue()))
                .toList());
        return new Model(
                model.qubits(),
                new Hamiltonian.Expression(
                                rest, drives.stream().map(Operator::of).toList())
                        .driven(),
                model.jumps(),
                model.step(),
                model.observables(),
                model.background());
    }
}
