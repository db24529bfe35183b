package org.qrc4j.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Vectors;

class ScopeTest {
    private static final Scope THREE = Scope.of(3)
            .with("J", 0.5)
            .with("K", 2)
            .with("θ_1", Operator.parse("pi*s"))
            .at("here");

    private static Operator drawn(Scope scope, String text, long seed) {
        return new Binding(seed, InputRange.UNIT).of(scope.operator(text));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sum(i, Z[i]) | Z0 + Z1 + Z2",
                "SUM(i<j, J*x[i]*X[j]/(j - i)^2) | 0.5*X0*X1 + 0.125*X0*X2 + 0.5*X1*X2",
                "sum(i, X[i]*X[i+1] + Z[i]) | X0*X1 + X1*X2 + Z0 + Z1 + Z2",
                "sum(i, J*(X[i]*X[i+1] + Z[i])) | (X0*X1 + X1*X2 + Z0 + Z1 + Z2)/2",
                "sum(i, (1 - Z[i])*(1 - Z[i+1])/4) | n0*n1 + n1*n2",
                "sum(i, Sp[i-1]*Sm[i]) | Sp0*Sm1 + Sp1*Sm2",
                "sum(i, Y[i]*Y[(i + 1) % N]) | Y0*Y1 + Y1*Y2 + Y2*Y0",
                "sum(i<K, s[i]*Z[i]) | s0*Z0 + s1*Z1",
                "sum(i, sum(j<i, X[i]*Z[j])) | X1*Z0 + X2*Z0 + X2*Z1",
                "sum(i<j<k, Z[i]*Z[j]*Z[k]) + sum(i<j<k<l, Z[l]) | Z0*Z1*Z2",
                "sum(k<4, f[k])*Z[N-1] | (f0 + f1 + f2 + f3)*Z2",
                "cos(θ_1)*n0 | cos(pi*s)*Sp0*Sm0"
            })
    void aSumIsItsTermsWrittenOut(String text, String plain) {
        assertThat(THREE.operator(text)).isEqualTo(Operator.parse(plain));
    }

    @Test
    void eachGivesAListWithoutTheTermsPastTheEnd() {
        assertThat(THREE.operators("each(i, n[i]*n[i+1])"))
                .containsExactly(
                        Map.entry("n[0]*n[0+1]", Operator.parse("n0*n1")),
                        Map.entry("n[1]*n[1+1]", Operator.parse("n1*n2")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "j*X0 | did you mean \"J\"",
                "W*X0 | unknown name \"W\"",
                "sum(i, X[i]) + Z[i] | unknown name \"i\"",
                "sum(J, X[J]) | an index needs a name",
                "sum(i X[i]) | expected \",\"",
                "X[J] | whole number",
                "X[-1] | counts from 0",
                "X[1 % 0] | above 0",
                "uniform(1, 0) | lower end",
                "normal(0, -1) | at least 0",
                "uniform(X0, 1) | real numbers",
                "2*each(i, X[i]) | stands alone",
                "sum(i<2000000000, 1) | expands to more than",
                "sum(a<b<c<d<1000, 0) | expands to more than"
            })
    void mistakesAreNamed(String text, String message) {
        assertThatThrownBy(() -> THREE.operator(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Property(tries = 30, seed = "1")
    void drawsArePairedAcrossParametersAndSizes(@ForAll @LongRange(min = 0) long seed) {
        String text = "sum(i<j, normal(0, 1)*X[i]*X[j]) + sum(i, uniform(-W, W)*Z[i])";
        PauliSum weak = drawn(Scope.of(3).with("W", 1).at("h"), text, seed).constant();
        PauliSum strong = drawn(Scope.of(4).with("W", 5).at("h"), text, seed).constant();
        assertThat(weak.terms().values()).hasSize(6).doesNotHaveDuplicates();
        weak.terms()
                .forEach((string, c) -> assertThat(strong.coefficient(string).re())
                        .isCloseTo((string.weight() == 1 ? 5 : 1) * c.re(), within(1e-14)));
        assertThat(drawn(Scope.of(3).with("W", 1).at("other"), text, seed).constant())
                .isNotEqualTo(weak);
    }

    @Test
    void eachWrittenDrawIsItsOwnAndAParameterIsDrawnOnce() {
        assertThat(drawn(THREE, "uniform(0, 1) - uniform(0, 1)", 1).constant().isZero())
                .isFalse();
        Scope shared = THREE.with("g", THREE.operator("uniform(0, 1)"));
        assertThat(drawn(shared, "sum(i, g*Z[i])", 1).constant().terms().values().stream()
                        .distinct())
                .hasSize(1);
    }

    /// Four standard errors of 4,000 draws.
    @Test
    void drawsFollowTheirLaws() {
        for (String text : List.of("normal(3, 2)", "uniform(3 - sqrt(12), 3 + sqrt(12))")) {
            double[] values = LongStream.range(0, 4000)
                    .mapToDouble(seed -> drawn(THREE, text, seed)
                            .constant()
                            .coefficient(Pauli.IDENTITY)
                            .re())
                    .toArray();
            assertThat(Vectors.mean(values)).isCloseTo(3, within(0.13));
            assertThat(Vectors.variance(values)).isCloseTo(4, within(0.36));
        }
    }

    @Test
    void anInputRangeStretchesEveryInput() {
        Formula bound = new Binding(0, new InputRange(-2, 6)).of(Formula.parse("sin(s0)*s1^2 + f0"));
        assertThat(bound.at(Variables.of(new double[] {0.5, 1}, new double[] {3})))
                .isCloseTo(Math.sin(2) * 36 + 3, within(1e-13));
    }
}
