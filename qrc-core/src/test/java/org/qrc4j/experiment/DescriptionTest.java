package org.qrc4j.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.qrc4j.Fixtures;
import org.qrc4j.model.Bond;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Family;
import org.qrc4j.model.Graph;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.task.Protocol;

/// The same settings mean the same, in any order and through any type.
class DescriptionTest {
    @ParameterizedTest
    @EnumSource(Hamiltonian.Interaction.class)
    void theResetEncodingMeansTheSameOnADesignAndOnAReservoir(Hamiltonian.Interaction interaction) {
        Reservoir driven = Reservoir.STANDARD
                .withQubits(3)
                .withHamiltonian(new Hamiltonian.Preset(interaction, 0.7, Couplings.STANDARD));
        Design design = Design.of(Family.COLLECTIVE);
        Model reset = driven.withEncoding(Encoding.RESET).model(design, 7);
        assertThat(driven.model(design.withEncoding(Encoding.RESET), 7)).isEqualTo(reset);
        assertThat(reset.hamiltonian().constant().terms().keySet())
                .as("the field and the couplings, and no drive")
                .hasSize(interaction == Hamiltonian.Interaction.XY ? 9 : 6);
    }

    @Test
    void descriptionsCompareAndPrint() {
        Supplier<Setup> described = () -> Setup.STANDARD
                .withReservoir(Reservoir.STANDARD
                        .withQubits(3)
                        .withInitialState(InitialState.named("101"))
                        .withHamiltonian(Hamiltonian.STANDARD.withCouplings(
                                Couplings.random(Graph.of(List.of(Bond.of(0, 2))), 2)
                                        .normalised())))
                .withDesigns(Design.of(
                        "mine",
                        Family.LOCAL
                                .mixedWith(Environment.of(Fixtures.jumps("sqrt(s)*Sm0")), 0.3)
                                .atStrength(2)));
        assertThat(described.get()).isEqualTo(described.get()).hasSameHashCodeAs(described.get());
        assertThat(described.get().toString())
                .contains("sqrt(s0)", "strength=2.0")
                .doesNotContain("Lambda");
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
