package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.function.DoubleUnaryOperator;
import org.hipparchus.analysis.solvers.BrentSolver;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.diagnostics.Activity;
import org.qrc4j.diagnostics.Inspection;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;

/// Makes designs comparable: on each reservoir, a design's rates take the smallest multiplier from `low` to
/// `high` at which a quantity meets its target.
///
/// @param target null for the value that the first design has on the same reservoir
public record Matching(Quantity quantity, @Nullable Double target, double low, double high) implements Serializable {
    public static final double STANDARD_LOW = 0.01;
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

    /// Finds what would stop the matching of `model`, without simulating.
    void check(Setup setup, String design, Model model, long seed) {
        if (quantity == Quantity.GAP) {
            Relaxation.requireSize(model.qubits());
        }
        if (target == null) {
            setup.requireDesign(setup.labels().getFirst(), seed);
        }
        // Resets give a gap without any jump, which the other designs can be matched to.
        boolean givesTarget = target == null
                && design.equals(setup.labels().getFirst())
                && quantity == Quantity.GAP
                && model.encoding() == Encoding.RESET;
        if (Jump.budget(model.jumps(), model.qubits()) == 0 && !givesTarget) {
            throw nothingToMatch();
        }
    }

    private InputException nothingToMatch() {
        return new InputException("cannot match a " + Names.of(quantity) + " of 0; match only designs that have jumps");
    }

    double multiplier(Setup setup, Design design, long seed) {
        Reservoir reservoir = setup.reservoir();
        String reference = setup.labels().getFirst();
        if (target == null && design.label().equals(reference)) {
            return 1;
        }
        State start = reservoir.start(seed);
        double goal = target != null
                ? target
                : measure(reservoir.model(setup.requireDesign(reference, seed), seed), start, seed);
        Model model = reservoir.model(design, seed);
        double budget = Jump.budget(model.jumps(), model.qubits());
        if (goal == 0) {
            throw new InputException("\"" + reference + "\" has a " + Names.of(quantity)
                    + " of 0 here, which nothing can be matched to; give a target, or put another design first");
        }
        if (budget == 0) {
            throw nothingToMatch();
        }
        return quantity == Quantity.BUDGET ? goal / budget : search(model, start, seed, goal);
    }

    private double search(Model model, State start, long seed, double goal) {
        DoubleUnaryOperator miss = log -> {
            Model scaled = model.withRatesTimes(Math.exp(log));
            double value = quantity == Quantity.GAP
                    ? Relaxation.gapUnlessBelow(scaled, Inspection.INPUT, goal / 2)
                    : measure(scaled, start, seed);
            return value / goal - 1;
        };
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

    private double measure(Model model, State start, long seed) {
        return switch (quantity) {
            case BUDGET -> Jump.budget(model.jumps(), model.qubits());
            case ACTIVITY -> Activity.of(model, start, seed);
            case GAP -> Relaxation.gap(model, Inspection.INPUT);
        };
    }
}
