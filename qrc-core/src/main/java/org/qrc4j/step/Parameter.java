package org.qrc4j.step;

import org.qrc4j.Require;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.MathFunction;
import org.qrc4j.operator.Variables;

/// A number in a step, with the values that it may take. A constant is checked at once, and any other at each step.
public record Parameter(String name, Formula formula, Domain domain) {
    /// Rounding can take a number such as (1 + f0)/2 just past the end of its domain.
    private static final double SLACK = 1e-12;

    /// The values that make sense.
    public enum Domain {
        FINITE,
        NON_NEGATIVE,
        FRACTION
    }

    public Parameter {
        if (formula instanceof Formula.Literal(double value)) {
            check(name, value, domain);
        }
    }

    public void check(Variables variables) {
        check(name, formula.at(variables), domain);
    }

    private static void check(String name, double value, Domain domain) {
        Require.finite(name, value);
        if (domain == Domain.FRACTION && (value < -SLACK || value > 1 + SLACK)) {
            Require.fraction(name, value);
        }
        if (domain == Domain.NON_NEGATIVE && value < -SLACK) {
            Require.nonNegative(name, value);
        }
    }

    /// The same, with `place` before its name.
    public Parameter in(String place) {
        return new Parameter(place + ": " + name, formula, domain);
    }

    /// √(a + b·p) for this fraction p, whichever way rounding has taken it.
    Formula root(double a, double b) {
        return MathFunction.SQRT.of(MathFunction.ABS.of(Formula.of(a).plus(formula.times(b))));
    }
}
