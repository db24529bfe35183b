package org.qrc4j.io.series;

import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.qrc4j.Require;
import org.qrc4j.seasonal.Seasons;

/// The regular grid that most rows follow. A row that lies off it still takes a step of its own.
///
/// @param days for months, the day of the month, or 0 for that of the row before; for weekdays, a bit per day from
/// Monday
public record Clock(Unit unit, long step, int days) {
    static final long SECOND = 1_000_000;
    static final long DAY = 86_400 * SECOND;
    public static final int MONDAY_TO_FRIDAY = 0b11111;

    private static final double YEAR = 365.25;

    /// The share of a step by which a time may miss the grid, as those of a logger do.
    private static final double JITTER = 0.25;

    /// The share of the rows that may lie off the grid.
    private static final double STRAYS = 0.1;

    /// What a grid counts.
    public enum Unit {
        MONTHS,
        MICROSECONDS,
        WEEKDAYS
    }

    public Clock {
        Require.between("a clock's step", step, 1, Long.MAX_VALUE);
        Require.between("a clock's days", days, unit == Unit.WEEKDAYS ? 1 : 0, unit == Unit.WEEKDAYS ? 127 : 31);
    }

    /// The grid that these rising times follow and which has the fewest slots empty, if at most half are.
    static Optional<Clock> of(long[] times) {
        return times.length < 2
                ? Optional.empty()
                : best(
                        Stream.of(
                                new Clock(Unit.MONTHS, 1, dayOfMonth(times)).paced(times),
                                even(times),
                                new Clock(Unit.WEEKDAYS, 1, weekdays(times))),
                        times);
    }

    /// The same for plain counts.
    static Optional<Clock> ofCounts(long[] counts) {
        return counts.length < 2 ? Optional.empty() : best(Stream.of(even(counts)), counts);
    }

    private static Optional<Clock> best(Stream<Clock> clocks, long[] times) {
        return clocks.filter(clock -> clock.holds(times) && clock.length(times) <= 2L * times.length)
                .min(Comparator.comparingLong(clock -> clock.length(times)));
    }

    private static Clock even(long[] times) {
        return new Clock(Unit.MICROSECONDS, 1, 0).paced(times);
    }

    /// With the usual step: the commonest or, if the times jitter, the mean of those near the median.
    private Clock paced(long[] times) {
        long[] steps = IntStream.range(1, times.length)
                .mapToLong(k -> ticks(times[k]) - ticks(times[k - 1]))
                .sorted()
                .toArray();
        long usual = commonest(Arrays.stream(steps));
        if (2 * Arrays.stream(steps).filter(s -> s == usual).count() > steps.length) {
            return new Clock(unit, Math.max(1, usual), days);
        }
        long median = steps[(steps.length - 1) / 2];
        double mean = Arrays.stream(steps)
                .filter(s -> Math.abs(s - median) <= 2 * JITTER * median)
                .average()
                .orElseThrow();
        long round = mean > 10 * SECOND ? SECOND : 1;
        return new Clock(unit, Math.max(1, Math.round(mean / round) * round), days);
    }

    private static long commonest(LongStream values) {
        return Collections.max(
                        values.boxed()
                                .collect(Collectors.groupingBy(v -> v, TreeMap::new, Collectors.counting()))
                                .entrySet(),
                        Map.Entry.comparingByValue())
                .getKey();
    }

    /// 31 stands for the last.
    private static int dayOfMonth(long[] times) {
        return (int) commonest(Arrays.stream(times).map(time -> {
            LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(time, DAY));
            return date.getDayOfMonth() == date.lengthOfMonth() ? 31 : date.getDayOfMonth();
        }));
    }

    /// Those that have at least half as many rows as the fullest. Under four weeks cannot tell them from holidays.
    private static int weekdays(long[] times) {
        if (times[times.length - 1] - times[0] < 28 * DAY) {
            return MONDAY_TO_FRIDAY;
        }
        int[] rows = new int[7];
        Arrays.stream(times).forEach(time -> rows[weekday(time)]++);
        int most = Arrays.stream(rows).max().orElseThrow();
        return IntStream.range(0, 7)
                .filter(day -> 2 * rows[day] >= most)
                .map(day -> 1 << day)
                .sum();
    }

    /// From 0 on Monday. Day −3 was one.
    private static int weekday(long time) {
        return Math.floorMod(Math.floorDiv(time, DAY) + 3, 7);
    }

    private long ticks(long time) {
        long day = Math.floorDiv(time, DAY);
        return switch (unit) {
            case MONTHS -> LocalDate.ofEpochDay(day).getLong(ChronoField.PROLEPTIC_MONTH);
            case WEEKDAYS ->
                Integer.bitCount(days) * Math.floorDiv(day + 3, 7)
                        + Integer.bitCount(days & ((2 << weekday(time)) - 1));
            case MICROSECONDS -> time;
        };
    }

    private double distance(long from, long to) {
        return (double) (ticks(to) - ticks(from)) / (double) step;
    }

    /// The steps from one row to a later one.
    long steps(long from, long to) {
        return Math.max(1, Math.round(distance(from, to)));
    }

    /// The steps that these rising times span, both ends included.
    long length(long[] times) {
        return 1
                + IntStream.range(1, times.length)
                        .mapToLong(k -> steps(times[k - 1], times[k]))
                        .sum();
    }

    /// Whether most of these rising times lie a whole number of steps apart.
    boolean holds(long[] times) {
        return IntStream.range(1, times.length)
                        .filter(k -> Math.abs(distance(times[k - 1], times[k]) - (double) steps(times[k - 1], times[k]))
                                > JITTER)
                        .count()
                <= STRAYS * times.length;
    }

    /// The share of these rising times that lie one step after the last.
    double fit(long[] times) {
        return IntStream.range(1, times.length)
                        .filter(k -> Math.abs(distance(times[k - 1], times[k]) - 1) <= JITTER)
                        .count()
                / (times.length - 1.0);
    }

    /// The steps in a day, a week and a year, as far as those are seasons that a forecast can take.
    public List<Integer> seasons() {
        DoubleStream periods = switch (unit) {
            case MONTHS -> DoubleStream.of(12.0 / (double) step);
            case WEEKDAYS -> DoubleStream.of(1, YEAR / 7).map(weeks -> weeks * Integer.bitCount(days));
            case MICROSECONDS ->
                (step < DAY ? DoubleStream.of(1, 7) : step == DAY ? DoubleStream.of(7, YEAR) : DoubleStream.of(YEAR))
                        .map(length -> length * DAY / (double) step);
        };
        return periods.map(Math::rint)
                .filter(period -> period >= 2 && period <= Seasons.LONGEST)
                .mapToObj(period -> (int) period)
                .toList();
    }

    /// The time so many `steps` after a row's.
    long after(long time, long steps) {
        long day = Math.floorDiv(time, DAY);
        return switch (unit) {
            case MONTHS -> {
                LocalDate from = LocalDate.ofEpochDay(day);
                LocalDate date = from.plusMonths(steps * step);
                int wanted = days > 0 ? days : from.getDayOfMonth() == from.lengthOfMonth() ? 31 : from.getDayOfMonth();
                yield time
                        + (date.withDayOfMonth(Math.min(wanted, date.lengthOfMonth()))
                                                .toEpochDay()
                                        - day)
                                * DAY;
            }
            case WEEKDAYS -> {
                long later = time + (steps - 1) / Integer.bitCount(days) * 7 * DAY;
                while (ticks(later) < ticks(time) + steps) {
                    later += DAY;
                }
                yield later;
            }
            case MICROSECONDS -> time + steps * step;
        };
    }
}
