package org.qrc4j.step;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.qrc4j.Names;
import org.qrc4j.algebra.Complex;
import org.qrc4j.operator.Axis;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.MathFunction;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// OpenQASM's standard gates, and the rotations of pairs. A rotation about P by θ is exp(−iθP/2).
@SuppressWarnings("ImmutableEnumChecker")
public enum StandardGate {
    ID(1, "1"),
    X(1, "X0"),
    Y(1, "Y0"),
    Z(1, "Z0"),
    H(1, "(X0 + Z0)/sqrt(2)"),
    S(1, 0, _ -> phase(Formula.of(Math.PI / 2))),
    SDG(1, 0, _ -> phase(Formula.of(-Math.PI / 2))),
    T(1, 0, _ -> phase(Formula.of(Math.PI / 4))),
    TDG(1, 0, _ -> phase(Formula.of(-Math.PI / 4))),
    SX(1, "(1 + 1j + (1 - 1j)*X0)/2"),
    SXDG(1, "(1 - 1j + (1 + 1j)*X0)/2"),
    SWAP(2, "(1 + X0*X1 + Y0*Y1 + Z0*Z1)/2"),
    P(1, 1, a -> phase(a.getFirst())),
    RX(1, 1, rotation(Axis.X.on(0))),
    RY(1, 1, rotation(Axis.Y.on(0))),
    RZ(1, 1, rotation(Axis.Z.on(0))),
    RXX(2, 1, rotation(Axis.X.on(0, 1))),
    RYY(2, 1, rotation(Axis.Y.on(0, 1))),
    RZZ(2, 1, rotation(Axis.Z.on(0, 1))),
    U2(1, 2, a -> euler(Formula.of(Math.PI / 2), a.get(0), a.get(1), Formula.of(0))),
    U3(1, 3, a -> euler(a.get(0), a.get(1), a.get(2), Formula.of(0))),
    CX(X),
    CY(Y),
    CZ(Z),
    CH(H),
    CSX(SX),
    CP(P),
    CRX(RX),
    CRY(RY),
    CRZ(RZ),
    CU3(U3),
    CCX(CX),
    CSWAP(SWAP),
    CU(2, 4, a -> controlled(euler(a.get(0), a.get(1), a.get(2), a.get(3))));

    private static final Map<String, StandardGate> OTHER_NAMES =
            Map.of("phase", P, "u1", P, "cphase", CP, "cu1", CP, "u", U3, "cnot", CX);

    private final int sites;
    private final int angles;
    private final Function<List<Formula>, Operator> unitary;

    StandardGate(int sites, int angles, Function<List<Formula>, Operator> unitary) {
        this.sites = sites;
        this.angles = angles;
        this.unitary = unitary;
    }

    StandardGate(int sites, String expression) {
        this(sites, 0, _ -> Operator.parse(expression));
    }

    /// `target` under one more control.
    StandardGate(StandardGate target) {
        this(target.sites + 1, target.angles, a -> controlled(target.unitary(a)));
    }

    public static StandardGate named(String name) {
        return Objects.requireNonNullElseGet(
                OTHER_NAMES.get(Names.plain(name)), () -> Names.parse("gate", name, StandardGate.class));
    }

    /// How many sites it acts on.
    public int sites() {
        return sites;
    }

    /// How many angles it takes.
    public int angles() {
        return angles;
    }

    /// On the sites 0, 1, ….
    Operator unitary(List<Formula> values) {
        return unitary.apply(values);
    }

    private static Operator controlled(Operator target) {
        return Operator.of(KetBra.ON_0).plus(target.map(a -> KetBra.ON_1.times(a.on(List.of(1, 2)))));
    }

    private static Operator phase(Formula angle) {
        return Operator.of(KetBra.ON_0).plus(entry(Formula.Literal.ONE, angle, KetBra.ON_1));
    }

    private static Function<List<Formula>, Operator> rotation(Pauli axis) {
        return a -> Operator.of(MathFunction.COS.of(a.getFirst().times(0.5)), PauliSum.IDENTITY)
                .plus(Operator.of(
                        MathFunction.SIN.of(a.getFirst().times(0.5)),
                        PauliSum.of(axis).times(Complex.I.conjugate())));
    }

    /// e^(iγ) U(θ, φ, λ).
    private static Operator euler(Formula theta, Formula phi, Formula lambda, Formula gamma) {
        Formula cos = MathFunction.COS.of(theta.times(0.5));
        Formula sin = MathFunction.SIN.of(theta.times(0.5));
        return Operator.sum(List.of(
                entry(cos, gamma, KetBra.ON_0),
                entry(sin.times(-1), gamma.plus(lambda), KetBra.LOWER),
                entry(sin, gamma.plus(phi), KetBra.RAISE),
                entry(cos, gamma.plus(phi).plus(lambda), KetBra.ON_1)));
    }

    private static Operator entry(Formula size, Formula angle, PauliSum place) {
        return Operator.phase(angle).times(Operator.of(size, place));
    }
}
