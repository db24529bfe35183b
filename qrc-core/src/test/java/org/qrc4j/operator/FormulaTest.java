package org.qrc4j.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.qrc4j.InputException;

class FormulaTest {
    private static final Variables AT = Variables.of(new double[] {0.3, 0.8}, new double[] {-0.5, 0, 0.25});

    /// The values are Python's.
    @ParameterizedTest
    @CsvSource({
        "-s^2, -0.09",
        "2^-1^2, 0.5",
        "2**3/4/2, 1",
        "S1/s0*3, 8",
        "1 - f0 - f2, 1.25",
        "abs(f0)^(1 + 1), 0.25",
        "sqrt(s)*sqrt(s), 0.3",
        "exp(log(s1)), 0.8",
        "arcsin(f0)*6/PI, -1",
        "arccos(f0)*3/pi, 2",
        "sin(s)^2 + cos(s)^2, 1",
        "tanh(s), 0.2913126124515909",
        "(1 + s)*(1 - s)/(2*s1), 0.56875",
        "softplus(f1), 0.6931471805599453",
        "1j*s*1j, -0.3"
    })
    void formulasFollowTheUsualRules(String text, double value) {
        Formula formula = Formula.parse(text);
        assertThat(formula.at(AT)).isCloseTo(value, within(1e-14));
        assertThat(Formula.parse(formula.toString())).isEqualTo(formula);
    }

    @ParameterizedTest
    @CsvSource({
        "(1 + s)*X0/2, 0.65*X0",
        "(X0 + s*Z0)^2, 1.09",
        "exp(1j*pi*f0)*Sm1, -1j*Sm1",
        "X0/(s1 + 0.6j), (0.8-0.6j)*X0",
        "s*X0*(f2 + Y0), 0.075*X0 + 0.3j*Z0"
    })
    void coefficientsMayBeAnyFormula(String text, String value) {
        Operator operator = Operator.parse(text);
        assertThat(operator.at(AT).minus(PauliSum.parse(value)).size()).isLessThan(1e-15);
        assertThat(Operator.parse(operator.toString())).isEqualTo(operator);
    }

    @Test
    void termsCanBeHermitianOnlyTogether() {
        assertThat(Operator.parse("exp(1j*s)*Sp0 + exp(-1j*s)*Sm0").isHermitian())
                .isTrue();
        assertThat(Operator.parse("s0*Sp0 + s1*Sm0").isHermitian()).isFalse();
        assertThat(Operator.parse("f0*Sp0").isHermitian()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1 + sqrt(-1) | character 5",
                "s/0 | other than 0",
                "1/X0 | only a number",
                "cos(X0) | no operator",
                "sinn(s) | did you mean \"sin\"",
                "X0^0.5 | whole number",
                "s32 | end before 32",
                "2*t | expected a number",
                "s*X0 | has an operator",
                "1j*s | imaginary"
            })
    void mistakesAreRefused(String text, String message) {
        assertThatThrownBy(() -> Formula.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anExpressionCannotGrowWithoutBound() {
        assertThatThrownBy(() -> Operator.parse("exp(1j*".repeat(40) + "s" + ")".repeat(40)))
                .hasMessageContaining("expands to more than");
        assertThatThrownBy(() -> Operator.parse("s^".repeat(500) + "s")).hasMessageContaining("nested");
    }
}
