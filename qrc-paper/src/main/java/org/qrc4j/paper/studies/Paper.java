package org.qrc4j.paper.studies;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Sha256;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Setup;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Readout;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

/// The seeds, grids and draws that recur in the paper.
final class Paper {
    static final Design LOCAL = Design.of(Family.LOCAL);
    static final Design COLLECTIVE = Design.of(Family.COLLECTIVE);
    static final List<Design> BOTH = List.of(LOCAL, COLLECTIVE);
    /// The families that remember anything.
    static final List<Design> SIX = Design.seven().subList(0, 6);

    /// stm and narma10 after a washout of 200.
    static final Setup SETUP = Setup.STANDARD.withProtocol(Protocol.STANDARD).withWashout(200);

    /// The controls' readout, on their coarse grid.
    static final Readout.Selected FIRST_BEST =
            Readout.Selected.firstBest(List.of(0.0, 1e-10, 1e-8, 1e-6, 1e-4, 0.01, 0.1, 1.0, 10.0, 100.0));

    static final List<Double> PARITY_RIDGES = List.of(0.0, 1e-14, 1e-12, 1e-10, 1e-8, 1e-6, 1e-4, 0.01, 1.0, 100.0);
    static final List<Integer> DELAYS = IntStream.rangeClosed(1, 20).boxed().toList();

    /// The reservoirs of the diagnostics.
    static final List<Long> EIGHT =
            List.of(181031542L, 307836921L, 613734097L, 818242779L, 1067952113L, 1319483087L, 1673840529L, 1984601307L);

    private Paper() {}

    /// The first of the main seeds.
    static List<Long> seeds(int count) {
        return Experiment.seeds(Experiment.STANDARD_ENTROPY, count);
    }

    static List<Long> pool(int number, int count) {
        return Rng.of(2026, 7, 23, number).seeds(count);
    }

    static List<String> names(List<Design> designs) {
        return designs.stream().map(Design::name).toList();
    }

    /// The inputs of the standard draw.
    static Matrix inputs(long seed, int count) {
        return Memory.STM.inputs(Reservoir.STANDARD.stream(seed), count);
    }

    static Model model(int qubits, Couplings couplings, Design design) {
        return Reservoir.STANDARD
                .withQubits(qubits)
                .withHamiltonian(Hamiltonian.STANDARD.withCouplings(couplings))
                .model(design, 0);
    }

    /// The design, with unequal rates drawn from a hash of the seed, as two of the studies have it.
    static Design rehashed(Design design, int qubits, long seed) {
        if (design.environment() != Family.UNEQUAL) {
            return design;
        }
        byte[] hash = Sha256.start().digest((seed + ":A1_heterogeneous").getBytes(StandardCharsets.US_ASCII));
        long entropy = Integer.toUnsignedLong(
                ByteBuffer.wrap(hash).order(ByteOrder.LITTLE_ENDIAN).getInt());
        return design.withEnvironment(Family.unequal(Rng.of(entropy), qubits));
    }

    /// A number as the published conditions spell it: `1` and `0.25`.
    static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
