package org.qrc4j.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.qrc4j.operator.PauliSum.parse;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.qrc4j.Fixtures;
import org.qrc4j.InputException;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.random.Rng;

class PauliSumTest {
    @ParameterizedTest
    @CsvSource({
        "X0*Y0, 1j*Z0",
        "Sm0, 0.5*X0 + 0.5j*Y0",
        "Sp1*Sm1, 0.5 - 0.5*Z1",
        "Sm0*Sm0, 0",
        "-(X0 - 2*Z3)*.5, Z3 - 5e-1*X0",
        "x0 * sm_1, X0*Sm1",
        "1 − Z0, 1 + -Z0",
        "0.1*X0 + 0.2*X0 - 0.3*X0, 0"
    })
    void equalOperatorsAreEqual(String left, String right) {
        assertThat(parse(left)).isEqualTo(parse(right));
    }

    @ParameterizedTest
    @CsvSource({
        "'', at the end",
        "X0 +, at the end",
        "0.5 X0, 'character 5 (\"X0\") of the expression: expected +, -, *, / or ^'",
        "(X0, closing bracket",
        "X0), never opened",
        "X, with its site",
        "X99, sites count from 0",
        "1e999*X0, finite"
    })
    void mistakesNameTheirPlace(String text, String message) {
        assertThatThrownBy(() -> parse(text)).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    @Test
    void runawayExpressionsAreRefused() {
        assertThatThrownBy(() -> parse("(".repeat(10_000))).hasMessageContaining("nested");
        String product = IntStream.range(0, 15)
                .mapToObj(i -> "(1+X" + i + "+Y" + i + "+Z" + i + ")")
                .collect(Collectors.joining("*"));
        assertThatThrownBy(() -> parse(product)).hasMessageContaining("expands");
    }

    @Property(tries = 3000, seed = "1")
    void anyTextGivesAnOperatorOrAClearError(
            @ForAll
                    @net.jqwik.api.constraints.Chars({
                        'X', 'S', 'm', '0', '1', '9', 'e', 'j', '.', '+', '-', '*', '(', ')', ' '
                    })
                    @net.jqwik.api.constraints.StringLength(max = 9)
                    String text) {
        try {
            assertThat(parse(parse(text).toString())).isEqualTo(parse(text));
        } catch (InputException e) {
            assertThat(e).hasMessageMatching("at .* of the expression: .*|.*finite.*|.*must be constant.*");
        }
    }

    @Property(tries = 100, seed = "2")
    void textAndMatricesBothRoundTrip(@ForAll @LongRange(min = 0) long seed) {
        PauliSum operator = Fixtures.randomOperator(Rng.of(seed), 3, 6, 3, false);
        assertThat(parse(operator.toString())).isEqualTo(operator);
        PauliSum hermitian = operator.plus(operator.adjoint());
        PauliSum back = PauliBasis.operator(PauliBasis.compose(
                3, i -> 8 * hermitian.coefficient(new Pauli(i)).re()));
        assertThat(back.terms().keySet()).isEqualTo(hermitian.terms().keySet());
        assertThat(back.minus(hermitian).normSquared()).isLessThan(1e-28);
    }

    @Test
    void matricesHaveQubitZeroOnTheLeft() {
        // |00⟩⟨10| + |01⟩⟨11|, which QuTiP writes tensor(destroy(2), qeye(2)).
        assertThat(PauliBasis.operator(ComplexMatrix.of(Matrix.of(4, 4, (i, j) -> j == i + 2 ? 1 : 0))))
                .isEqualTo(parse("Sm0"));
    }
}
