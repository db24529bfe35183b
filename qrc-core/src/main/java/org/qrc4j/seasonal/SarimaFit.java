package org.qrc4j.seasonal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.search.NelderMead;

/// Chooses the seasons and the form of a [Sarima], and its coefficients, by penalised Gaussian likelihood.
public final class SarimaFit {
    /// The latest rows that are used, unless a season needs more.
    private static final int ROWS = 8000;

    /// A season must fit so many times into the rows: three, less the fifth that a test keeps back.
    private static final double CYCLES = 2.4;

    private static final int EVALUATIONS = 300;

    /// What a coefficient must add to the logarithm of the likelihood.
    private static final double PENALTY = 1.5;

    private static final Term DIFFERENCE = new Term(1, Range.ONE, Range.ZERO);
    private static final Term MEAN = new Term(1, Range.ONE, Range.ONE);
    private static final Term LEVEL = new Term(1, Range.ONE, Range.SHARE);
    private static final Term AR = new Term(1, Range.STABLE, Range.ZERO);
    private static final Term MA = new Term(1, Range.ZERO, Range.ANY);
    private static final Term ARMA = new Term(1, Range.STABLE, Range.ANY);

    /// The values that a coefficient may take, and where its search starts.
    private record Range(double low, double high, double start) {
        static final Range ZERO = new Range(0, 0, 0);
        static final Range ONE = new Range(1, 1, 1);
        static final Range SHARE = new Range(0, 1, 0.7);
        // Further below 0, regular gaps could make a filter unstable. A season of 2 serves such series.
        static final Range STABLE = new Range(-0.5, 0.995, 0.6);
        static final Range ANY = new Range(-0.9, 1, 0.3);

        /// A free coefficient is the sine of an angle, which needs no bounds.
        double next(Iterator<Double> angles) {
            return low == high ? low : Math.min(high, low + (high - low) * (1 + Math.sin(angles.next())) / 2);
        }

        Stream<Double> angle() {
            return low == high ? Stream.empty() : Stream.of(Math.PI - Math.asin(2 * (start - low) / (high - low) - 1));
        }
    }

    private record Term(int lag, Range ar, Range ma) {}

    private record Fitted(Sarima model, double penalty) {}

    private final double[] values;
    private final double[] logarithms;
    private final @Nullable Logarithm logarithm;
    private final Seasons known;
    private final Map<List<Integer>, List<Fitted>> fitted = new HashMap<>();

    private SarimaFit(double[] series, Seasons known) {
        int rows = Math.max(
                ROWS, 4 * known.periods().stream().mapToInt(period -> period).sum());
        values = Arrays.copyOfRange(series, Math.max(0, series.length - rows), series.length);
        logarithm = Arrays.stream(series).noneMatch(x -> x <= 0) ? Logarithm.around(series) : null;
        this.known = known;
        logarithms = Arrays.stream(values).map(Math::log).toArray();
    }

    /// The best model of the values and, if they are all positive, the best of their logarithms with the same seasons.
    /// The likelier comes first.
    ///
    /// @param series with NaN for a gap
    public static List<Sarima> of(double[] series, Seasons known) {
        var fit = new SarimaFit(series, known);
        List<Integer> seasons = known.fixed() ? known.periods() : fit.seasons();
        return Stream.concat(Stream.of(fit.form(seasons)), fit.scales(seasons).stream())
                .map(Fitted::model)
                .distinct()
                .toList();
    }

    /// The best season may be joined by any other. It may also be a mere multiple of the next two.
    private List<Integer> seasons() {
        int longest = (int) ((values.length + 0.5) / CYCLES);
        List<Integer> periods = Stream.concat(known.periods().stream(), Periods.of(values, longest).stream())
                .distinct()
                .filter(period -> period <= longest)
                .toList();
        Fitted best = form(List.of());
        List<Integer> ranked = new ArrayList<>();
        List<Integer> open = new ArrayList<>(periods);
        while (!open.isEmpty()) {
            Fitted single = open.stream()
                    .map(period -> form(List.of(period)))
                    .reduce(this::better)
                    .orElseThrow();
            ranked.addAll(single.model.seasons());
            open.removeAll(ranked);
            best = better(best, single);
        }
        if (best.model.seasons().isEmpty()) {
            return List.of();
        }
        return IntStream.range(1, ranked.size())
                .boxed()
                .flatMap(i -> IntStream.range(0, i == 2 ? 2 : 1)
                        .mapToObj(j ->
                                Stream.of(ranked.get(i), ranked.get(j)).sorted().toList()))
                .filter(both -> both.getFirst() + both.getLast() < values.length / 2)
                .map(this::form)
                .reduce(best, this::better)
                .model
                .seasons();
    }

    private Fitted form(List<Integer> seasons) {
        return scales(seasons).stream().reduce(this::better).orElseThrow();
    }

    /// The best form on each scale.
    private List<Fitted> scales(List<Integer> seasons) {
        return fitted.computeIfAbsent(
                seasons,
                _ -> Stream.of(false, true)
                        .filter(log -> !log || logarithm != null)
                        .map(log -> forms(seasons)
                                .map(terms -> fit(terms, log))
                                .reduce(this::better)
                                .orElseThrow())
                        .toList());
    }

    private static Stream<List<Term>> forms(List<Integer> seasons) {
        List<Term> cycles = seasons.stream()
                .map(period -> new Term(period, Range.ONE, Range.SHARE))
                .toList();
        BiFunction<List<Term>, Term, List<Term>> around = (first, last) ->
                Stream.of(first, cycles, List.of(last)).flatMap(List::stream).toList();
        return seasons.isEmpty()
                ? Stream.of(
                        List.of(LEVEL),
                        List.of(MEAN, AR),
                        List.of(MEAN, ARMA),
                        List.of(DIFFERENCE, ARMA),
                        List.of(DIFFERENCE, LEVEL, MA))
                : Stream.of(
                        around.apply(List.of(DIFFERENCE), MA),
                        around.apply(List.of(DIFFERENCE), ARMA),
                        around.apply(List.of(), AR),
                        around.apply(List.of(), ARMA));
    }

    private Fitted fit(List<Term> terms, boolean log) {
        Function<List<Double>, Sarima> model = point -> {
            Iterator<Double> angles = point.iterator();
            return new Sarima(
                    log ? logarithm : null,
                    terms.stream()
                            .map(term -> new Sarima.Factor(term.lag, term.ar.next(angles), term.ma.next(angles)))
                            .toList());
        };
        List<Double> start = terms.stream()
                .flatMap(term -> Stream.concat(term.ar.angle(), term.ma.angle()))
                .toList();
        // A period that was found in the rows is the best of many, so it must earn more.
        long found = terms.stream()
                .filter(term -> term.lag > 1 && !known.periods().contains(term.lag))
                .count();
        return new Fitted(
                model.apply(NelderMead.maximise(point -> likelihood(model.apply(point), 0), List.of(start), EVALUATIONS)
                        .point()),
                PENALTY * start.size() + (double) found * Math.log(values.length));
    }

    /// Compares them on the rows that both forecast. A tie goes to the first.
    private Fitted better(Fitted a, Fitted b) {
        int from = Math.max(a.model.startup(), b.model.startup());
        return likelihood(b.model, from) - b.penalty > likelihood(a.model, from) - a.penalty ? b : a;
    }

    /// The logarithm of the likelihood of the rows from `from` on, up to a constant. Gaps can delay a model's start, so
    /// it is scaled to the number of rows.
    private double likelihood(Sarima model, int from) {
        double[] series = model.logarithms() ? logarithms : values;
        var filter = new Filter(model);
        double squares = 0;
        double sum = 0;
        double product = 1;
        int scored = 0;
        int present = 0;
        for (int k = 0; k < series.length; k++) {
            double error = filter.step(series[k]);
            present += k >= from && !Double.isNaN(series[k]) ? 1 : 0;
            if (k >= from && !Double.isNaN(error)) {
                // Errors at the level of rounding are all alike.
                squares += filter.precision() * error * error + 1e-24 * series[k] * series[k];
                sum -= model.logarithms() ? series[k] : 0;
                product *= filter.precision();
                if (product < 1e-200) {
                    sum += Math.log(product) / 2;
                    product = 1;
                }
                scored++;
            }
        }
        return scored == 0
                ? -Double.MAX_VALUE
                : present
                        * ((sum + Math.log(product) / 2) / scored - Math.log(squares / scored + Double.MIN_NORMAL) / 2);
    }
}
