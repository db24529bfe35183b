package org.qrc4j.cli.series;

import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.Require;

/// A regular grid of times: `step` units apart, with slot 0 at the time `origin`.
public record Clock(Unit unit, long step, long origin) {
    static final long DAY = 86_400_000;

    /// What a grid counts.
    public enum Unit {
        MONTHS,
        /// Monday to Friday.
        WEEKDAYS,
        MILLISECONDS
    }

    public Clock {
        Require.between("a clock's step", step, 1, Long.MAX_VALUE);
    }

    /// The grid on which all these rising times lie and which has the fewest slots empty, if at most half are.
    static Optional<Clock> of(long[] times, List<Unit> units) {
        return units.stream()
                .flatMap(unit -> usualStep(unit, times).map(step -> new Clock(unit, step, times[0])).stream())
                .filter(clock -> clock.holds(times) && clock.slot(times[times.length - 1]) < 2L * times.length)
                .min(Comparator.comparingLong(clock -> clock.slot(times[times.length - 1])));
    }

    private static Optional<Long> usualStep(Unit unit, long[] times) {
        return IntStream.range(1, times.length)
                .mapToObj(k -> ticks(unit, times[k]) - ticks(unit, times[k - 1]))
                .collect(Collectors.groupingBy(step -> step, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .filter(step -> step > 0 && (unit != Unit.WEEKDAYS || step == 1));
    }

    private static long ticks(Unit unit, long time) {
        long day = Math.floorDiv(time, DAY);
        return switch (unit) {
            case MONTHS -> LocalDate.ofEpochDay(day).getLong(ChronoField.PROLEPTIC_MONTH);
            // Day −3 was a Monday.
            case WEEKDAYS -> 5 * Math.floorDiv(day + 3, 7) + Math.floorMod(day + 3, 7);
            case MILLISECONDS -> time;
        };
    }

    /// Whether each of these rising times has a slot of its own.
    boolean holds(long[] times) {
        return IntStream.range(0, times.length)
                .allMatch(k -> (ticks(unit, times[k]) - ticks(unit, origin)) % step == 0
                        && (k == 0 || slot(times[k]) > slot(times[k - 1]))
                        && (unit != Unit.WEEKDAYS || Math.floorMod(Math.floorDiv(times[k], DAY) + 3, 7) < 5));
    }

    long slot(long time) {
        return (ticks(unit, time) - ticks(unit, origin)) / step;
    }

    long time(long slot) {
        long tick = ticks(unit, origin) + slot * step;
        long withinDay = Math.floorMod(origin, DAY);
        return switch (unit) {
            case MONTHS -> {
                LocalDate first = LocalDate.ofEpochDay(Math.floorDiv(origin, DAY));
                LocalDate date = first.plusMonths(slot * step);
                yield (first.getDayOfMonth() == first.lengthOfMonth()
                                                ? date.withDayOfMonth(date.lengthOfMonth())
                                                : date)
                                        .toEpochDay()
                                * DAY
                        + withinDay;
            }
            case WEEKDAYS -> (7 * Math.floorDiv(tick, 5) + Math.floorMod(tick, 5) - 3) * DAY + withinDay;
            case MILLISECONDS -> tick;
        };
    }

    Clock from(long time) {
        return new Clock(unit, step, time);
    }
}
