package org.qrc4j.model;

import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.PauliSum;

/// The values that the methods of [Environment] give.
final class Environments {
    private Environments() {}

    record ListedJumps(List<Jump> jumps) implements Environment {
        @Override
        public List<Jump> jumps(Register register) {
            return jumps.stream().map(jump -> jump.bound(register.binding())).toList();
        }
    }

    record SharedJump(List<Complex> coefficients) implements Environment {
        @Override
        public List<Jump> jumps(Register register) {
            int n = register.qubits();
            Require.that(
                    coefficients.size() == n, "the number of coefficients", n + ", one per qubit", coefficients.size());
            return List.of(new Jump(PauliSum.sum(n, i -> PauliSum.lowering(i).times(coefficients.get(i))), 1));
        }
    }

    record Both(Environment first, Environment second) implements Environment {
        @Override
        public List<Jump> jumps(Register register) {
            return Stream.concat(first.jumps(register).stream(), second.jumps(register).stream())
                    .toList();
        }
    }

    record Multiplied(Environment shape, double factor) implements Environment {
        @Override
        public List<Jump> jumps(Register register) {
            return shape.jumps(register).stream()
                    .map(jump -> jump.times(factor))
                    .toList();
        }
    }

    record AtStrength(Environment shape, double strength) implements Environment {
        @Override
        public List<Jump> jumps(Register register) {
            List<Jump> jumps = shape.jumps(register);
            double budget = Jump.budget(jumps, register.qubits());
            if (budget == 0) {
                throw new InputException("there is no jump to scale to a budget; give at least one rate above 0");
            }
            if (jumps.stream().flatMap(Jump::unknowns).anyMatch(Formula.NamedNumber.class::isInstance)) {
                throw new InputException(
                        "jumps that are scaled to a strength cannot hold a parameter that is designed; give them as jumps with rates");
            }
            double factor = strength * (register.commonBudget() / budget);
            return jumps.stream().map(jump -> jump.times(factor)).toList();
        }
    }

    record Profiled(Environment shape, List<Rate> weights) implements Environment {
        @Override
        public List<Jump> jumps(Register register) {
            int n = register.qubits();
            Require.that(
                    weights.size() == 1 || weights.size() == n,
                    "the number of weights in a profile",
                    "1 or " + n,
                    weights.size());
            return shape.jumps(register).stream()
                    .map(jump -> weigh(jump, register.binding()))
                    .toList();
        }

        private Jump weigh(Jump jump, Binding binding) {
            int sites = jump.operator().terms().values().stream()
                    .mapToInt(PauliSum::support)
                    .reduce(0, (a, b) -> a | b);
            if (weights.size() > 1 && Integer.bitCount(sites) != 1) {
                throw new InputException(
                        "a profile per qubit needs jumps that each act on one qubit; list the jumps with their rates");
            }
            if (!(jump.rate() instanceof Rate.Constant(double rate))) {
                throw new InputException("a rate that depends on the input cannot take a further profile");
            }
            return new Jump(
                    jump.operator(),
                    weights.get(weights.size() == 1 ? 0 : Integer.numberOfTrailingZeros(sites))
                            .bound(binding)
                            .times(rate));
        }
    }
}
