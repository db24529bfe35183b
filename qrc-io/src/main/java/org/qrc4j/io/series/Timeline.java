package org.qrc4j.io.series;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Require;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.disk.Numbers;

/// The rows of a file in time order, with a place for each that its dates or counts show to be missing.
final class Timeline {
    static final int MISSING = -1;

    private static final Pattern FULL_YEAR = Pattern.compile("\\d{4}");

    /// Counts are rounded to this many parts of 1, so that they too have a whole step.
    private static final double FINENESS = 1e6;

    /// For each step, its row of the file, or [#MISSING].
    int[] rows;

    /// The time of each step; empty if the file has no dates.
    long[] times = {};

    /// The zone in which those are shown.
    @Nullable
    ZoneId zone;

    /// Without dates, what a column that counts the rows has at each step; else empty.
    double[] counts = {};

    /// By how much those rise, if they do so evenly.
    double countStep;

    /// Null unless the dates are regular.
    @Nullable
    Clock clock;

    Hints.DateOrder order = Hints.DateOrder.NONE;

    /// What a user should know of this.
    final List<String> notes = new ArrayList<>();

    private final Body body;
    private final double[] target;

    /// @param target the value of each row, after whose last the series ends
    /// @param earlier the end of the series that this one continues, whose own rows are left out
    Timeline(
            Body body,
            double[] target,
            TimeColumns columns,
            Hints.@Nullable DateOrder hint,
            @Nullable SeriesEnd earlier) {
        this.body = body;
        this.target = target;
        rows = IntStream.range(0, body.size()).toArray();
        switch (columns.kind()) {
            case NONE -> dropUnfilled();
            case COUNT, YEAR -> byCount(columns.texts(body), columns.kind() == TimeColumns.TimeKind.COUNT);
            case DATE, PARTS -> byDate(columns.texts(body), hint, earlier);
        }
    }

    private void byDate(List<String> texts, Hints.@Nullable DateOrder hint, @Nullable SeriesEnd earlier) {
        order = hint != null ? hint : order(body, texts, earlier == null ? Hints.DateOrder.NONE : earlier.order());
        Times read = Times.of(read(texts), texts, earlier);
        long[] all = read.micros();
        zone = read.zone();
        sort(texts, all);
        dropUnfilled();
        Long last = earlier == null ? null : earlier.time();
        if (earlier == null || last == null) {
            clock = Clock.of(at(all)).orElse(null);
        } else {
            int given = rows.length;
            rows = Arrays.stream(rows).filter(row -> all[row] > last).toArray();
            if (rows.length < given) {
                notes.add("Left out: " + (given - rows.length) + " rows up to " + Dates.text(last, zone)
                        + ", which the model has seen.");
            }
            Clock before = earlier.clock();
            clock = before != null
                            && before.holds(LongStream.concat(LongStream.of(last), Arrays.stream(at(all)))
                                    .toArray())
                    ? before
                    : null;
        }
        if (clock == null && rows.length > 1) {
            notes.add("The dates are uneven; the rows are taken as equal steps.");
        }
        times = clock == null ? at(all) : place(clock, at(all), last);
    }

    /// A count that goes up and down, such as the hour of the day, says nothing of the order.
    ///
    /// @param once whether each count should have one row, as each year need not
    private void byCount(List<String> texts, boolean once) {
        double[] values = texts.stream()
                .mapToDouble(text -> Numbers.parse(text.replace(',', '.')).orElse(Double.NaN))
                .toArray();
        double scale = Arrays.stream(values).allMatch(x -> x == Math.rint(x)) ? 1 : FINENESS;
        long[] all = Arrays.stream(values).mapToLong(x -> Math.round(x * scale)).toArray();
        int again = IntStream.range(1, all.length)
                .filter(row -> all[row] == all[0])
                .findFirst()
                .orElse(0);
        if (once && again > 0) {
            body.where(0, again).ifPresent(option -> {
                throw body.mistake(
                        again,
                        Cell.quoted(texts.get(again))
                                + " has more than one row, so the file may hold several series; pick one, as with "
                                + option + ", or if it is one series, say --dates none");
            });
        }
        boolean ordered = direction(all) != 0 && Arrays.stream(values).allMatch(x -> Math.abs(x) * scale < 4e18);
        if (ordered) {
            turn(all);
        }
        dropUnfilled();
        if (ordered) {
            Optional<Clock> grid = Clock.ofCounts(at(all));
            counts = Arrays.stream(grid.map(even -> place(even, at(all), null)).orElseGet(() -> at(all)))
                    .mapToDouble(count -> (double) count / scale)
                    .toArray();
            countStep = grid.map(even -> (double) even.step() / scale).orElse(0.0);
        }
    }

    private long[] at(long[] all) {
        return Arrays.stream(rows).mapToLong(row -> all[row]).toArray();
    }

    /// Rows after the last value are laid out for the future, which is what a forecast is to fill.
    private void dropUnfilled() {
        int end = rows.length;
        while (end > 0 && Double.isNaN(target[rows[end - 1]])) {
            end--;
        }
        if (end < rows.length) {
            notes.add("Left out: the last " + (rows.length - end) + " rows, which have no value.");
            rows = Arrays.copyOf(rows, end);
        }
    }

    /// Gives the missing rows their places, and returns the time of every step.
    ///
    /// @param last the time of the row before these, if there was one
    private long[] place(Clock grid, long[] known, @Nullable Long last) {
        long[] from = LongStream.concat(last == null ? LongStream.empty() : LongStream.of(last), Arrays.stream(known))
                .toArray();
        int before = from.length - known.length;
        long slots = known.length == 0 ? 0 : grid.length(from) - before;
        Require.that(
                slots <= Series.MAX_ROWS,
                "the number of steps that the dates span",
                "at most " + Series.MAX_ROWS,
                slots);
        int[] placed = new int[(int) slots];
        long[] all = new long[placed.length];
        int slot = 0;
        for (int k = before; k < from.length; k++) {
            for (long step = 1; k > 0 && step < grid.steps(from[k - 1], from[k]); step++) {
                placed[slot] = MISSING;
                all[slot++] = grid.after(from[k - 1], step);
            }
            placed[slot] = rows[k - before];
            all[slot++] = from[k];
        }
        if (placed.length > rows.length) {
            notes.add((placed.length - rows.length) + " steps have no row in the file; they are kept as gaps.");
        }
        rows = placed;
        return all;
    }

    /// 1 if the times never fall, −1 if they never rise, else 0.
    private static int direction(long[] times) {
        if (IntStream.range(1, times.length).allMatch(k -> times[k] >= times[k - 1])) {
            return 1;
        }
        return IntStream.range(1, times.length).allMatch(k -> times[k] <= times[k - 1]) ? -1 : 0;
    }

    private void turn(long[] times) {
        if (direction(times) < 0) {
            notes.add("The newest row came first; the order was reversed.");
            rows = IntStream.range(0, times.length)
                    .map(k -> times.length - 1 - k)
                    .toArray();
        }
    }

    private void sort(List<String> texts, long[] all) {
        turn(all);
        boolean shuffled = direction(all) == 0;
        if (shuffled) {
            rows = Arrays.stream(rows)
                    .boxed()
                    .sorted(Comparator.comparingLong(row -> all[row]))
                    .mapToInt(row -> row)
                    .toArray();
        }
        int[] sorted = rows;
        rows = IntStream.range(0, sorted.length)
                .filter(k -> k == 0 || !repeats(sorted[k - 1], sorted[k], texts, all))
                .map(k -> sorted[k])
                .toArray();
        if (rows.length < sorted.length) {
            notes.add("Left out: " + (sorted.length - rows.length) + " rows that repeat another.");
        }
        if (shuffled) {
            requireSortable(texts, all);
            notes.add("The rows were out of order, and were sorted by date.");
        }
    }

    /// Whether a row is a copy of another. With the same time and any other content, it is a mistake.
    private boolean repeats(int earlier, int row, List<String> texts, long[] all) {
        if (all[earlier] != all[row]) {
            return false;
        }
        if (Double.compare(target[earlier], target[row]) == 0) {
            return true;
        }
        throw body.mistake(
                row,
                "the date " + Cell.quoted(texts.get(row)) + " has more than one row; "
                        + body.where(earlier, row)
                                .map(option -> "pick one series, as with " + option)
                                .orElse(
                                        direction(all) > 0
                                                ? "keep one row per date, or if each row is a step of its own, say --dates none"
                                                : "keep one row per date"));
    }

    /// Rows that are mostly in order, and that sorting would leave uneven, are in their right order under wrong dates.
    private void requireSortable(List<String> texts, long[] all) {
        int[] falls = IntStream.range(1, all.length)
                .filter(row -> all[row] < all[row - 1])
                .toArray();
        if (!FULL_YEAR.matcher(texts.getFirst()).find()) {
            throw body.mistake(
                    falls[0], "the dates are out of order, and their years have two digits; write them in full");
        }
        if (5L * falls.length < all.length && Clock.of(at(all)).isEmpty()) {
            throw body.mistake(
                    falls[0],
                    Cell.quoted(texts.get(falls[0]))
                            + " is earlier than the row before it, and sorting would leave the dates uneven;"
                            + " if the rows are in their right order, say --dates none, and else sort them");
        }
    }

    private long[] read(List<String> texts) {
        return IntStream.range(0, texts.size())
                .mapToLong(row -> Dates.parse(texts.get(row), order)
                        .orElseThrow(() -> body.mistake(
                                row,
                                Cell.quoted(texts.get(row))
                                        + " is not a date like the others; write it as 2024-10-28, or if the rows are evenly spaced and the oldest"
                                        + " comes first, say --dates none")))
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
                        Cell.quoted(texts.get(row)) + " could be " + Dates.text(first[row], null) + " or "
                                + Dates.text(other[row], null) + "; say --dates dmy, mdy or ymd");
            }
        }
        return readings.keySet().iterator().next();
    }

    /// 2 for times in order, plus how well they fit a regular grid.
    private static double regularity(long[] times) {
        long[] rising = Arrays.stream(times).sorted().distinct().toArray();
        return 2 * Math.abs(direction(times))
                + Clock.of(rising).map(grid -> grid.fit(rising)).orElse(0.0);
    }
}
