package org.qrc4j.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.algebra.Complex;
import org.qrc4j.operator.Axis;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// The paper's seven environments, each at the common budget N·2^(N−1).
public enum Family implements Environment {
    /// σ⁻ on each qubit.
    LOCAL,
    /// Local, with rates drawn log-uniformly from 0.1 to 10.
    UNEQUAL,
    /// The one shared jump Σσ⁻.
    COLLECTIVE,
    /// σ⁻σ⁻ on each bond.
    PAIR_LOSS,
    /// 40% local loss, and 60% σ⁻σ⁺ both ways along each bond.
    EXCHANGE,
    /// σ⁻ and σ⁺ on each qubit, as 1 to 0.3.
    GAIN_LOSS,
    /// Z on each qubit.
    DEPHASING;

    @Override
    public List<Jump> jumps(Register register) {
        int n = register.qubits();
        Environment shape = switch (this) {
            case LOCAL -> onSites(n, PauliSum::lowering);
            case UNEQUAL -> unequal(Rng.of(register.seed() + 1), n);
            case COLLECTIVE -> Environment.collective(Collections.nCopies(n, Complex.ONE));
            case PAIR_LOSS -> onBonds(register, PauliSum::lowering, PauliSum::lowering);
            case EXCHANGE -> LOCAL.mixedWith(hopping(register), 0.6);
            case GAIN_LOSS -> LOCAL.mixedWith(onSites(n, PauliSum::raising), 3.0 / 13);
            case DEPHASING -> onSites(n, site -> PauliSum.of(Axis.Z.on(site)));
        };
        return shape.atStrength(1).jumps(register);
    }

    /// [#UNEQUAL] with its rates drawn from `g` in place of the reservoir's seed.
    public static Environment unequal(Rng g, int qubits) {
        return LOCAL.weighted(Arrays.stream(g.logUniforms(qubits, 0.1, 10))
                        .mapToObj(Rate::of)
                        .toList())
                .atStrength(1);
    }

    private Environment hopping(Register register) {
        return onBonds(register, PauliSum::lowering, PauliSum::raising)
                .mixedWith(onBonds(register, PauliSum::raising, PauliSum::lowering), 0.5)
                .atStrength(1);
    }

    private static Environment onSites(int qubits, IntFunction<PauliSum> operator) {
        return Environment.of(IntStream.range(0, qubits)
                .mapToObj(site -> new Jump(operator.apply(site), 1))
                .toList());
    }

    private Environment onBonds(Register register, IntFunction<PauliSum> first, IntFunction<PauliSum> second) {
        if (register.bonds().isEmpty()) {
            throw new InputException(Names.of(this) + " acts on coupled pairs of qubits, and this reservoir has none;"
                    + " couple two qubits or choose other designs");
        }
        return Environment.of(register.bonds().stream()
                .map(bond -> new Jump(first.apply(bond.i()).times(second.apply(bond.j())), 1))
                .toList());
    }
}
