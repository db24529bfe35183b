package org.qrc4j.cli.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Require;
import org.qrc4j.cli.files.Numbers;
import org.qrc4j.forecast.Series;

/// The rows of a file in time order, with a place for each that its dates show to be missing.
final class Timeline {
    static final int MISSING = -1;

    private static final String WAY_OUT = ", or say --dates none to take the rows as they come";
    private static final Pattern FULL_YEAR = Pattern.compile("\\d{4}");
    /// Counts are rounded to this many parts of 1, so that they too have a whole step.
    private static final double FINENESS = 1e6;

    /// For each step, its row of the file, or [#MISSING].
    final int[] rows;
    /// The time of each step; empty if the file has no dates.
    final long[] times;
    /// Without dates, what a column that counts the rows has at each step; else empty.
    double[] counts = new double[0];

    /// By how much those rise, if they do so evenly.
    double countStep;

    /// Null unless the dates are regular.
    final @Nullable Clock clock;

    final Hints.DateOrder order;
    /// What a user should know of this.
    final List<String> notes = new ArrayList<>();

    /// @param earlier the end of the series that this one continues, whose own rows are left out
    Timeline(Body body, TimeColumns columns, Hints.@Nullable DateOrder hint, @Nullable Ending earlier) {
        if (columns.kind() == TimeColumns.Kind.NONE || columns.kind() == TimeColumns.Kind.COUNT) {
            order = Hints.DateOrder.NONE;
            times = new long[0];
            clock = null;
            rows = columns.kind() == TimeColumns.Kind.NONE ? inOrder(body.size()) : byCount(columns.texts(body));
            return;
        }
        List<String> texts = columns.texts(body);
        order = hint != null ? hint : order(body, texts, earlier == null ? Hints.DateOrder.NONE : earlier.order());
        long[] read = read(body, texts, order);
        int[] sorted = sorted(body, texts, read);
        Long last = earlier == null ? null : earlier.time();
        int[] fresh = last == null
                ? sorted
                : Arrays.stream(sorted).filter(row -> read[row] > last).toArray();
        if (fresh.length < sorted.length) {
            notes.add("Left out: " + (sorted.length - fresh.length) + " rows up to "
                    + Dates.text(Objects.requireNonNull(last)) + ", which the model has seen.");
        }
        long[] known = Arrays.stream(fresh).mapToLong(row -> read[row]).toArray();
        clock = earlier == null || last == null
                ? Clock.of(known, List.of(Clock.Unit.values())).orElse(null)
                : continued(earlier.clock(), last, known);
        if (clock == null) {
            if (known.length > 1) {
                notes.add("The dates are uneven; the rows are taken as equal steps.");
            }
            rows = fresh;
            times = known;
        } else {
            Clock grid = clock;
            int[] placed = placed(grid, fresh, known);
            rows = placed;
            times = IntStream.range(0, placed.length)
                    .mapToLong(k -> placed[k] == MISSING ? grid.time(k) : read[placed[k]])
                    .toArray();
        }
    }

    /// The grid of the earlier rows, from its next slot on, if the new rows lie on it.
    private static @Nullable Clock continued(@Nullable Clock earlier, long last, long[] known) {
        if (earlier == null
                || !earlier.holds(LongStream.concat(LongStream.of(last), Arrays.stream(known))
                        .toArray())) {
            return null;
        }
        return earlier.from(earlier.from(last).time(1));
    }

    private static int[] inOrder(int count) {
        return IntStream.range(0, count).toArray();
    }

    private int[] placed(Clock grid, int[] sorted, long[] known) {
        long slots = known.length == 0 ? 0 : grid.slot(known[known.length - 1]) + 1;
        Require.that(
                slots <= Series.MAX_ROWS,
                "the number of steps that the dates span",
                "at most " + Series.MAX_ROWS,
                slots);
        int[] placed = new int[(int) slots];
        Arrays.fill(placed, MISSING);
        IntStream.range(0, sorted.length).forEach(k -> placed[(int) grid.slot(known[k])] = sorted[k]);
        if (placed.length > sorted.length) {
            notes.add((placed.length - sorted.length) + " steps have no row in the file; they are kept as gaps.");
        }
        return placed;
    }

    /// 1 if the times never fall, −1 if they never rise, else 0.
    private static int direction(long[] times) {
        if (IntStream.range(1, times.length).allMatch(k -> times[k] >= times[k - 1])) {
            return 1;
        }
        return IntStream.range(1, times.length).allMatch(k -> times[k] <= times[k - 1]) ? -1 : 0;
    }

    private int[] turned(long[] times) {
        if (direction(times) >= 0) {
            return inOrder(times.length);
        }
        notes.add("The newest row came first; the order was reversed.");
        return IntStream.range(0, times.length).map(k -> times.length - 1 - k).toArray();
    }

    /// A count that goes up and down, such as the hour of the day, says nothing of the order.
    private int[] byCount(List<String> texts) {
        double[] values = texts.stream()
                .mapToDouble(text -> Numbers.parse(text.replace(',', '.')).orElse(Double.NaN))
                .toArray();
        double scale = Arrays.stream(values).allMatch(x -> x == Math.rint(x)) ? 1 : FINENESS;
        long[] ticks =
                Arrays.stream(values).mapToLong(x -> Math.round(x * scale)).toArray();
        if (direction(ticks) == 0 || !Arrays.stream(values).allMatch(x -> Math.abs(x) * scale < 4e18)) {
            return inOrder(ticks.length);
        }
        int[] sorted = turned(ticks);
        long[] rising = Arrays.stream(sorted).mapToLong(row -> ticks[row]).toArray();
        Optional<Clock> grid = Clock.of(rising, List.of(Clock.Unit.MILLISECONDS));
        int[] placed = grid.map(even -> placed(even, sorted, rising)).orElse(sorted);
        counts = IntStream.range(0, placed.length)
                .mapToDouble(k -> (double) grid.map(even -> even.time(k)).orElseGet(() -> rising[k]) / scale)
                .toArray();
        countStep = grid.map(even -> (double) even.step() / scale).orElse(0.0);
        return placed;
    }

    private int[] sorted(Body body, List<String> texts, long[] read) {
        int[] sorted = turned(read);
        if (direction(read) == 0) {
            if (!FULL_YEAR.matcher(texts.getFirst()).find()) {
                throw body.mistake(
                        0, "the dates are out of order, and their years have two digits; write them in full" + WAY_OUT);
            }
            sorted = Arrays.stream(sorted)
                    .boxed()
                    .sorted(Comparator.comparingLong(row -> read[row]))
                    .mapToInt(row -> row)
                    .toArray();
            notes.add("The rows were out of order, and were sorted by date.");
        }
        for (int k = 1; k < sorted.length; k++) {
            if (read[sorted[k]] == read[sorted[k - 1]]) {
                throw body.mistake(
                        sorted[k],
                        "the date " + Cell.quoted(texts.get(sorted[k]))
                                + " has more than one row; keep one series in the file" + WAY_OUT);
            }
        }
        return sorted;
    }

    private static long[] read(Body body, List<String> texts, Hints.DateOrder order) {
        return IntStream.range(0, texts.size())
                .mapToLong(row -> Dates.parse(texts.get(row), order)
                        .orElseThrow(() -> body.mistake(
                                row,
                                Cell.quoted(texts.get(row)) + " is not a date like the others; write it as 2024-10-28"
                                        + WAY_OUT)))
                .toArray();
    }

    /// The order under which the most cells are dates; then the `usual` one, or that which gives the most regular
    /// times.
    private static Hints.DateOrder order(Body body, List<String> texts, Hints.DateOrder usual) {
        if (FULL_YEAR.matcher(texts.getFirst()).lookingAt()) {
            return Hints.DateOrder.YMD;
        }
        Map<Hints.DateOrder, long[]> readings = new EnumMap<>(Hints.DateOrder.class);
        Dates.ORDERS.forEach(order -> readings.put(
                order,
                texts.stream()
                        .flatMapToLong(text -> Dates.parse(text, order).stream())
                        .toArray()));
        int most =
                readings.values().stream().mapToInt(times -> times.length).max().orElseThrow();
        readings.values().removeIf(times -> times.length < most);
        if (readings.containsKey(usual) && usual != Hints.DateOrder.YMD) {
            return usual;
        }
        double best = readings.values().stream()
                .mapToDouble(Timeline::regularity)
                .max()
                .orElseThrow();
        readings.values().removeIf(times -> regularity(times) < best);
        long[] first = readings.values().iterator().next();
        for (long[] other : readings.values()) {
            if (most == texts.size() && !Arrays.equals(first, other)) {
                int row = Arrays.mismatch(first, other);
                throw body.mistake(
                        row,
                        Cell.quoted(texts.get(row)) + " could be " + Dates.text(first[row]) + " or "
                                + Dates.text(other[row]) + "; say --dates dmy, mdy or ymd");
            }
        }
        return readings.keySet().iterator().next();
    }

    /// 2 for times in order, plus the share of a regular grid that they fill.
    private static double regularity(long[] times) {
        long[] rising = Arrays.stream(times).sorted().toArray();
        return 2 * Math.abs(direction(times))
                + Clock.of(rising, List.of(Clock.Unit.values()))
                        .map(grid -> rising.length / (grid.slot(rising[rising.length - 1]) + 1.0))
                        .orElse(0.0);
    }
}
