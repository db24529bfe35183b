package org.qrc4j.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.operator.Axis;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// A recipe for H(s).
public sealed interface Hamiltonian extends Serializable {
    /// The paper's: random XX couplings with h = 0.5.
    Preset STANDARD = new Preset(Interaction.XX, 0.5, Couplings.STANDARD);

    /// The operators for one reservoir.
    Expression draw(int qubits, Rng g);

    /// The same without the drive, which the reset encoding takes the place of.
    @Internal
    Operator undriven(int qubits, Rng g);

    /// With another h, which only a preset has.
    Hamiltonian withField(double h);

    /// The two-site term of a preset, with the axes of its field and its drive.
    enum Interaction {
        /// XX, with the field along Z and the drive along X.
        XX(Axis.Z, Axis.X),
        /// ZZ, with the field along X and the drive along Z.
        ZZ(Axis.X, Axis.Z),
        /// (XX + YY)/2.
        XY(Axis.Z, Axis.X);

        private final Axis field;
        private final Axis drive;

        Interaction(Axis field, Axis drive) {
            this.field = field;
            this.drive = drive;
        }

        private PauliSum on(Bond bond) {
            PauliSum along = PauliSum.of(drive.on(bond.i(), bond.j()));
            return this == XY
                    ? along.plus(PauliSum.of(Axis.Y.on(bond.i(), bond.j()))).times(0.5)
                    : along;
        }
    }

    /// For XX: H(s) = Σ J_ij X_iX_j + h Σ Z_i + h (1 + s) Σ X_i.
    ///
    /// @param interaction the two-site term
    /// @param h the field and the drive, in units of energy with ħ = 1
    /// @param couplings the J_ij, in the same units
    record Preset(Interaction interaction, double h, Couplings couplings) implements Hamiltonian {
        public Preset {
            Require.finite("h", h);
        }

        @Override
        public Expression draw(int qubits, Rng g) {
            List<PauliSum> terms = new ArrayList<>();
            couplings
                    .draw(qubits, g)
                    .forEach((bond, value) -> terms.add(interaction.on(bond).times(value)));
            terms.add(uniform(interaction.field, qubits));
            PauliSum drive = uniform(interaction.drive, qubits);
            terms.add(drive);
            return new Expression(PauliSum.sum(terms), List.of(drive));
        }

        /// The 1 in h(1 + s) belongs to the drive too.
        @Override
        public Operator undriven(int qubits, Rng g) {
            return Operator.of(draw(qubits, g).fixed().constant().minus(uniform(interaction.drive, qubits)));
        }

        private PauliSum uniform(Axis axis, int qubits) {
            return PauliSum.sum(qubits, site -> PauliSum.of(axis.on(site))).times(h);
        }

        @Override
        public Preset withField(double value) {
            return new Preset(interaction, value, couplings);
        }

        /// The same written out, with what `number` makes of each value under its name: `J[i,j]` for a coupling,
        /// `h[i]` for a field and `g[i]` for a drive.
        @Internal
        public Expression spelled(int qubits, Rng g, boolean driven, BiFunction<String, Double, Formula> number) {
            List<Operator> terms = new ArrayList<>();
            couplings
                    .draw(qubits, g)
                    .forEach((bond, value) -> terms.add(Operator.of(
                            number.apply("J[" + bond.i() + "," + bond.j() + "]", value), interaction.on(bond))));
            BiFunction<String, Axis, Operator> onEach = (name, axis) -> Operator.sum(IntStream.range(0, qubits)
                    .mapToObj(site -> Operator.of(number.apply(name + "[" + site + "]", h), PauliSum.of(axis.on(site))))
                    .toList());
            terms.add(onEach.apply("h", interaction.field));
            List<Operator> drives = driven ? List.of(onEach.apply("g", interaction.drive)) : List.of();
            terms.addAll(drives);
            return new Expression(Operator.sum(terms), drives);
        }

        /// With other J_ij.
        public Preset withCouplings(Couplings value) {
            return new Preset(interaction, h, value);
        }
    }

    /// `H(s) = fixed + Σ_c s_c drives[c]`, where `fixed` may have inputs of its own. Any draws in it are made once
    /// per reservoir.
    ///
    /// @param fixed Hermitian for every input, in units of energy with ħ = 1
    /// @param drives one Hermitian operator per input channel
    record Expression(Operator fixed, List<Operator> drives) implements Hamiltonian {
        /// A weaker two-site term does not count as a bond.
        private static final double BOND = 1e-9;

        public Expression {
            drives = List.copyOf(drives);
            Model.requireHamiltonian("hamiltonian", fixed, Pauli.MAX_SITES);
            Require.between("the number of drives", drives.size(), 0, Formula.MAX_CHANNELS);
            drives.forEach(drive -> {
                Model.requireHamiltonian("a drive", drive, Pauli.MAX_SITES);
                if (drive.terms().keySet().stream().anyMatch(weight -> weight.channels() + weight.fedBack() > 0)) {
                    throw new InputException(
                            "a drive is multiplied by its input, so it cannot have an input or a feature; write the term into the hamiltonian");
                }
            });
        }

        /// With a constant `fixed` part.
        public Expression(PauliSum fixed, List<PauliSum> drives) {
            this(Operator.of(fixed), drives.stream().map(Operator::of).toList());
        }

        /// All of H(s).
        public Operator driven() {
            return Operator.sum(Stream.concat(
                            Stream.of(fixed),
                            IntStream.range(0, drives.size())
                                    .mapToObj(c -> Operator.of(Formula.input(c), PauliSum.IDENTITY)
                                            .times(drives.get(c))))
                    .toList());
        }

        @Override
        public Expression draw(int qubits, Rng g) {
            return this;
        }

        @Override
        public Operator undriven(int qubits, Rng g) {
            return fixed;
        }

        @Override
        public Hamiltonian withField(double h) {
            throw new InputException("h applies to preset Hamiltonians only; write the field into the expression");
        }

        /// With the numbers of one reservoir.
        @Internal
        public Expression bound(Binding binding) {
            return new Expression(
                    binding.of(fixed), drives.stream().map(binding::of).toList());
        }

        /// The pairs that a two-site term of the fixed part joins, in coupling order.
        public List<Bond> bonds(int qubits) {
            Set<Integer> supports = fixed.constantPart().terms().entrySet().stream()
                    .filter(term -> term.getValue().abs() > BOND)
                    .map(term -> term.getKey().support())
                    .collect(Collectors.toSet());
            return Bond.complete(qubits).stream()
                    .filter(bond -> supports.contains((1 << bond.i()) | (1 << bond.j())))
                    .toList();
        }
    }
}
