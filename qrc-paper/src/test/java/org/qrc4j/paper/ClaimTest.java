package org.qrc4j.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ClaimTest {
    @Test
    void aClaimHoldsOnlyToItsPrintedDigits() {
        assertThat(Claim.of("", "3.57 [3.36, 3.78], 32 wins", 0, 3.5719, 3.3645, 3.7792, 32))
                .isEqualTo(new Claim("", "3.57 [3.36, 3.78], 32 wins", true, "3.57 [3.36, 3.78], 32 wins", true));
        assertThat(Claim.of("", "3.57, 32 wins", 0, 3.5719, 31).holds()).isFalse();
        assertThat(Claim.of("", "-0.012", 0, -0.0126)).isEqualTo(new Claim("", "-0.012", true, "-0.013", false));
        assertThat(Claim.of("", "7.39e-6", 0, 7.4e-6)).isEqualTo(new Claim("", "7.39e-6", true, "7.40e-6", false));
        assertThat(Claim.of("", "1.0", 0.05, Double.NaN).holds()).isFalse();
    }

    @Test
    void noSlackMayDwarfItsNumber() {
        assertThatThrownBy(() -> Claim.of("", "4.1e-9", 1e-6, 0)).hasMessageContaining("too wide");
        assertThat(Claim.of("", "0.000012", 0, 0.000019).holds()).isFalse();
    }
}
