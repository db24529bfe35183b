package org.qrc4j;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Observables;
import org.qrc4j.model.Rate;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Gate;
import org.qrc4j.step.Operation;
import org.qrc4j.step.StandardGate;

/// Draws models whose steps mix all operations, with the inputs, and perhaps the previous features, in every number.
public record RandomSteps(Rng g, int qubits, boolean feedback) {
    private <T> T any(List<T> choices) {
        return choices.get((int) g.integer(choices.size()));
    }

    /// From −1 to 1.
    private String signed() {
        String variable = any(feedback ? List.of("s0", "s1", "f0", "f2") : List.of("s0", "s1"));
        return any(List.of(
                "(" + g.uniform(-1, 1) + ")",
                variable,
                "cos(3*" + variable + " + s)",
                "tanh(" + variable + "/2 - 1)^3",
                "(2*arccos(" + variable + "/2)/pi - 1)"));
    }

    private Formula fraction() {
        return Formula.parse("(1 + " + signed() + ")/2");
    }

    private Integer[] sites(int count) {
        List<Integer> open = new ArrayList<>(IntStream.range(0, qubits).boxed().toList());
        return Stream.generate(() -> open.remove(/* index */ (int) g.integer(open.size())))
                .limit(count)
                .toArray(Integer[]::new);
    }

    private int upTo(int most) {
        return 1 + (int) g.integer(Math.min(qubits, most));
    }

    /// `count` blocks of the first columns of a random unitary.
    public static List<ComplexMatrix> kraus(Rng g, int sites, int count) {
        int d = 1 << sites;
        var random = new ComplexMatrix(
                Matrix.of(count * d, count * d, (_, _) -> g.normal()),
                Matrix.of(count * d, count * d, (_, _) -> g.normal()));
        ComplexMatrix unitary = random.times(random.adjoint()).hermitianEigenvectors();
        return IntStream.range(0, count)
                .mapToObj(k -> ComplexMatrix.of(d, d, (i, j) -> unitary.get(k * d + i, j)))
                .toList();
    }

    private Operation gate() {
        StandardGate kind = any(Stream.of(StandardGate.values())
                .filter(gate -> gate.sites() <= qubits)
                .toList());
        return new Gate(
                kind,
                List.of(sites(kind.sites())),
                Stream.generate(() -> Formula.parse("4*" + signed()))
                        .limit(kind.angles())
                        .toList());
    }

    private Operation operation() {
        int some = upTo(3);
        return switch ((int) g.integer(9)) {
            case 0 -> Operation.evolve(fraction(), (int) g.integer(4));
            case 1 -> Operation.read();
            case 2 -> Operation.reset(fraction(), sites(some));
            case 3 -> Operation.measure(sites(some));
            case 4 -> Operation.unitary(kraus(g, some, 1).getFirst(), sites(some));
            case 5 -> Operation.kraus(kraus(g, some, 3), sites(some));
            case 6 ->
                Operation.channel(
                        any(List.of("amplitude-damping", "dephasing", "depolarising")), fraction(), sites(some));
            default -> gate();
        };
    }

    private Operator operator(int terms, boolean hermitian) {
        return Operator.parse(
                Stream.generate(() -> signed() + "*(" + Fixtures.randomOperator(g, qubits, 2, 2, hermitian) + ")")
                        .limit(terms)
                        .collect(Collectors.joining(" + ")));
    }

    /// With two channels, at least one evolution, and the standard observables.
    public Model model() {
        List<Operation> step = new ArrayList<>(
                Stream.generate(this::operation).limit(3 + g.integer(8)).toList());
        step.add((int) g.integer(step.size() + 1), Operation.evolve(Formula.of(g.uniform(0.1, 0.6)), (int)
                g.integer(3)));
        Operator hamiltonian = operator(3, true).plus(Operator.parse("exp(2j*s1)*Sp0 + exp(-2j*s1)*Sm0"));
        return new Model(
                qubits,
                hamiltonian,
                List.of(new Jump(operator(2, false), Rate.of(fraction())), new Jump(operator(1, false), Rate.of(0.5))),
                step,
                Observables.standard(qubits));
    }
}
