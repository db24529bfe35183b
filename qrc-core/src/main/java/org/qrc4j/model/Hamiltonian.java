package org.qrc4j.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.operator.Axis;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// A recipe for H(s).
public sealed interface Hamiltonian extends Serializable {
    /// The paper's: random XX couplings with h = 0.5.
    Preset STANDARD = new Preset(Interaction.XX, 0.5, Couplings.STANDARD);

    /// The operators for one reservoir.
    Expression draw(int qubits, Rng g);

    /// The terms of their fixed part that belong to the drive.
    PauliSum standingDrive(int qubits);

    Hamiltonian withField(double h);

    /// The two-site term of a preset, with the axes of its field and its drive.
    enum Interaction {
        XX(Axis.Z, Axis.X),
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
            terms.add(standingDrive(qubits));
            return new Expression(PauliSum.sum(terms), List.of(standingDrive(qubits)));
        }

        @Override
        public PauliSum standingDrive(int qubits) {
            return uniform(interaction.drive, qubits);
        }

        private PauliSum uniform(Axis axis, int qubits) {
            return PauliSum.sum(qubits, site -> PauliSum.of(axis.on(site))).times(h);
        }

        @Override
        public Preset withField(double value) {
            return new Preset(interaction, value, couplings);
        }

        public Preset withCouplings(Couplings value) {
            return new Preset(interaction, h, value);
        }
    }

    /// `H(s) = fixed + Σ_c s_c drives[c]`, with nothing drawn.
    record Expression(PauliSum fixed, List<PauliSum> drives) implements Hamiltonian {
        /// A weaker two-site term does not count as a bond.
        private static final double BOND = 1e-9;

        public Expression {
            drives = List.copyOf(drives);
            Model.requireHamiltonian("hamiltonian", fixed, Pauli.MAX_SITES);
            drives.forEach(drive -> Model.requireHamiltonian("a drive", drive, Pauli.MAX_SITES));
        }

        @Override
        public Expression draw(int qubits, Rng g) {
            return this;
        }

        @Override
        public PauliSum standingDrive(int qubits) {
            return PauliSum.ZERO;
        }

        @Override
        public Hamiltonian withField(double h) {
            throw new InputException("h applies to preset Hamiltonians only; write the field into the expression");
        }

        /// The pairs that a two-site term of the fixed part joins, in coupling order.
        public List<Bond> bonds(int qubits) {
            Set<Integer> supports = fixed.terms().entrySet().stream()
                    .filter(term -> term.getValue().abs() > BOND)
                    .map(term -> term.getKey().support())
                    .collect(Collectors.toSet());
            return Bond.complete(qubits).stream()
                    .filter(bond -> supports.contains((1 << bond.i()) | (1 << bond.j())))
                    .toList();
        }
    }
}
