package org.qrc4j.seasonal;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Require;

/// A seasonal ARIMA model, as a product of factors. Each takes what the one before it could not predict.
///
/// @param logarithm what is taken of the values first; null if it describes them as they are
public record Sarima(@Nullable Logarithm logarithm, List<Factor> factors) implements Serializable {
    /// Predicts nothing, and so leaves the levels.
    public static final Sarima NONE = new Sarima(null, List.of());

    /// Repeats the latest value, and so leaves the changes.
    public static final Sarima PERSISTENCE = naive(1);

    /// (1 − ar·Bˡᵃᵍ) x = (1 − ma·Bˡᵃᵍ) e, where B goes back one row.
    public record Factor(int lag, double ar, double ma) implements Serializable {
        public Factor {
            Require.between("a factor's lag", lag, 1, Seasons.LONGEST);
            Require.that(
                    Math.abs(ar) <= 1 && Math.abs(ma) <= 1,
                    "a factor's coefficients",
                    "between -1 and 1",
                    ar + " and " + ma);
        }

        /// Whether it takes differences, and so predicts nothing until it has seen a whole period.
        boolean differences() {
            return ar == 1;
        }
    }

    public Sarima {
        factors = List.copyOf(factors);
    }

    /// Repeats the value of one period before.
    public static Sarima naive(int period) {
        return new Sarima(null, List.of(new Factor(period, 1, 0)));
    }

    public List<Integer> seasons() {
        return factors.stream().map(Factor::lag).filter(lag -> lag > 1).toList();
    }

    /// The rows that it needs before its first forecast.
    public int startup() {
        return factors.stream()
                .filter(Factor::differences)
                .mapToInt(Factor::lag)
                .sum();
    }

    /// How many numbers a [Filter] remembers.
    public int stateSize() {
        return 2 * factors.stream().mapToInt(Factor::lag).sum();
    }

    public boolean logarithms() {
        return logarithm != null;
    }

    /// A value on the model's own scale.
    public double transformed(double value) {
        return logarithm == null ? value : logarithm.of(value);
    }

    /// The way back.
    public double restored(double transformed) {
        return logarithm == null ? transformed : logarithm.inverse(transformed);
    }

    /// In Box and Jenkins's notation, such as `log(0,1,1)(0,1,1)12`.
    public String name() {
        return (logarithms() ? "log" : "")
                + order(1)
                + seasons().stream().map(lag -> order(lag) + lag).collect(Collectors.joining());
    }

    private String order(int lag) {
        List<Factor> own = factors.stream().filter(factor -> factor.lag == lag).toList();
        return "("
                + own.stream()
                        .filter(factor -> factor.ar != 0 && !factor.differences())
                        .count() + ","
                + own.stream().filter(Factor::differences).count() + ","
                + own.stream().filter(factor -> factor.ma != 0).count() + ")";
    }
}
