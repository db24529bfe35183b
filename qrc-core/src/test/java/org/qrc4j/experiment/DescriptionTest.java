package org.qrc4j.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.qrc4j.Fixtures;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.task.Protocol;

/// The same settings mean the same, in any order and through any type.
class DescriptionTest {
    @ParameterizedTest
    @EnumSource(Hamiltonian.Interaction.class)
    void theResetEncodingMeansTheSameOnAModelAndOnAReservoir(Hamiltonian.Interaction interaction) {
        Reservoir driven = Reservoir.STANDARD
                .withQubits(3)
                .withHamiltonian(new Hamiltonian.Preset(interaction, 0.7, Couplings.STANDARD));
        Design design = Design.of(Family.COLLECTIVE);
        Model reset = driven.withEncoding(Encoding.RESET).model(design, 7);
        assertThat(driven.model(design, 7).withDt(0.5).withEncoding(Encoding.RESET))
                .isEqualTo(reset);
        assertThatThrownBy(() -> reset.withEncoding(Encoding.DRIVE)).hasMessageContaining("no drives to go back to");
        assertThatThrownBy(() -> reset.withDrives(List.of(PauliSum.parse("X0"))))
                .hasMessageContaining("no effect under the reset");
    }

    @Test
    void validationSeedsOutliveAChangeOfTheScoredOnes() {
        Experiment experiment = Experiment.of(Setup.STANDARD);
        assertThat(experiment
                        .withValidationSeeds(List.of(1L, 2L))
                        .withReservoirs(2)
                        .validationSeeds())
                .containsExactly(1L, 2L);
        assertThat(experiment
                        .withValidationSeeds(List.of(Fixtures.FIRST_SEED))
                        .withSeeds(List.of(1L))
                        .validationSeeds())
                .containsExactly(Fixtures.FIRST_SEED);
    }

    @Test
    void aWashoutOutlivesAChangeOfTheProtocol() {
        Setup setup = Setup.STANDARD.withWashout(800);
        assertThat(setup.withProtocol(Protocol.SELECTED))
                .isEqualTo(Setup.STANDARD.withProtocol(Protocol.SELECTED).withWashout(800));
        assertThat(setup.withProtocol(Protocol.SELECTED.withWashout(200))
                        .protocol()
                        .washout())
                .isEqualTo(200);
    }
}
