package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.function.DoubleUnaryOperator;
import org.hipparchus.analysis.solvers.BrentSolver;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.diagnostics.Activity;
import org.qrc4j.diagnostics.Inspection;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.model.Design;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;

/// Makes designs comparable: on each reservoir, a design's rates take the smallest multiplier from `low` to
/// `high` at which a quantity meets its target.
///
/// @param quantity what is made equal
/// @param target null for the value that the first design has on the same reservoir
/// @param low the smallest multiplier that is tried, above 0
/// @param high the largest
public record Matching(Quantity quantity, @Nullable Double target, double low, double high) implements Serializable {
    @Internal
    public static final double STANDARD_LOW = 0.01;

    @Internal
    public static final double STANDARD_HIGH = 100;

    /// Activity and gap can rise and fall again, so the range is scanned, four points to a decade.
    private static final double SCAN_STEP = Math.log(10) / 4;

    /// What designs are matched in.
    public enum Quantity {
        /// Σ r Tr(L†L); it needs no range.
        BUDGET,
        /// Jumps per unit of time, under random inputs.
        ACTIVITY,
        /// The slowest decay rate at the input 0.5.
        GAP
    }

    public Matching {
        if (target != null) {
            Require.positive("target", target);
        }
        Require.positive("the low end of range", low);
        Require.that(
                Double.isFinite(high) && high > low, "the high end of range", "finite and above the low end", high);
    }

    /// To the first design.
    public static Matching by(Quantity quantity) {
        return new Matching(quantity, null, STANDARD_LOW, STANDARD_HIGH);
    }

    /// Finds what would stop the matching of `machine`, without simulating.
    void check(Setup setup, String design, Machine machine, long seed) {
        if (!(machine instanceof QuantumMachine quantum)) {
            throw new InputException("a classical baseline has no rates to match; compare it in a run without [match]");
        }
        Model model = quantum.model();
        if (quantity == Quantity.GAP) {
            Relaxation.requireSize(model.qubits());
            Relaxation.requireModes(model, Inspection.INPUT);
        }
        if (target == null) {
            setup.requireDesign(setup.labels().getFirst(), seed);
        }
        // Resets and other channels give a gap without any jump, which the other designs can be matched to.
        boolean givesTarget = target == null
                && design.equals(setup.labels().getFirst())
                && quantity == Quantity.GAP
                && !model.instants().isEmpty();
        if (Jump.budget(model.jumps(), model.qubits()) == 0 && !givesTarget) {
            throw nothingToMatch();
        }
    }

    private InputException nothingToMatch() {
        return new InputException("cannot match a " + Names.of(quantity) + " of 0; match only designs that have jumps");
    }

    double multiplier(Setup setup, Design design, long seed) {

        String reference = setup.labels().getFirst();
        if (target == null && design.label().equals(reference)) {
            return 1;
        }

        double goal = target != null
                ? target
                : measure(quantity, setup.quantum(setup.requireDesign(reference, seed), seed), seed, 0);
        QuantumMachine machine = setup.quantum(design, seed);
        double budget = measure(Quantity.BUDGET, machine, seed, 0);
        if (goal == 0) {
            throw new InputException("\"" + reference + "\" has a " + Names.of(quantity)
                    + " of 0 here, which nothing can be matched to; give a target, or put another design first");
        }
        if (budget == 0) {
            throw nothingToMatch();
        }
        return quantity == Quantity.BUDGET ? goal / budget : search(machine, seed, goal);
    }

    private double search(QuantumMachine machine, long seed, double goal) {
        DoubleUnaryOperator miss = log ->
                measure(quantity, machine.map(model -> model.withRatesTimes(Math.exp(log))), seed, goal / 2) / goal - 1;
        double from = Math.log(low);
        double before = miss.applyAsDouble(from);
        while (from < Math.log(high)) {
            double to = Math.min(from + SCAN_STEP, Math.log(high));
            double after = miss.applyAsDouble(to);
            if (before * after <= 0) {
                return Math.exp(new BrentSolver(1e-8).solve(200, miss::applyAsDouble, from, to));
            }
            from = to;
            before = after;
        }
        throw new InputException("no multiplier from " + low + " to " + high + " gives the " + Names.of(quantity) + " "
                + goal + "; choose a target that every design can reach, or a wider range");
    }

    /// Over all copies. A gap below `level` need not be exact.
    private static double measure(Quantity quantity, QuantumMachine machine, long seed, double level) {
        return switch (quantity) {
            case BUDGET ->
                machine.models().stream()
                        .mapToDouble(model -> Jump.budget(model.jumps(), model.qubits()))
                        .average()
                        .orElseThrow();
            case ACTIVITY -> Activity.of(machine, seed);
            case GAP ->
                machine.models().stream()
                        .mapToDouble(model -> Relaxation.gapUnlessBelow(model, Inspection.INPUT, level))
                        .min()
                        .orElseThrow();
        };
    }
}
