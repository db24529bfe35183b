package org.qrc4j.io.series;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Dates in their ordinary spellings, as the microseconds from 1970 that a clock on the wall would count.
public final class Dates {
    static final Pattern TIME_OF_DAY = Pattern.compile(
            "(?i)(?<![\\d.])(\\d{1,2})(?::|\\.(?=\\d\\d\\.\\d\\d(?!\\d)))(\\d{2})(?:[:.](\\d{2}(?:[.,]\\d+)?))? ?([ap]m)? ?(?:(Z|UTC|GMT)|([+-]\\d{2}):?(\\d{2})?|(?-i:[A-Z]{1,3}T))?$");

    private static final Pattern QUARTER = Pattern.compile("(?i)(\\d{4})\\W?Q([1-4])|Q([1-4])\\W?(\\d{4})");
    private static final Pattern COMPACT = Pattern.compile("([12]\\d{3})M?(\\d{2})(\\d{2})?");
    private static final Pattern NOISE =
            Pattern.compile("(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\W+|(?<=\\d)(st|nd|rd|th|T)\\b|\\W+$");
    private static final Pattern BETWEEN = Pattern.compile("[-/., ]+");
    private static final Pattern SHORT_NUMBER = Pattern.compile("\\d{1,4}");
    private static final int LONGEST = 50;
    /// A year of two digits lies in 1969 to 2068, as in POSIX.
    private static final int PIVOT = 69;

    static final List<Hints.DateOrder> ORDERS = List.of(Hints.DateOrder.MDY, Hints.DateOrder.DMY, Hints.DateOrder.YMD);

    private Dates() {}

    static boolean isDate(String cell) {
        return ORDERS.stream().anyMatch(order -> parse(cell, order).isPresent());
    }

    /// Reads a date. The `order` matters only where neither a month's name nor a leading full year settles it.
    static OptionalLong parse(String cell, Hints.DateOrder order) {
        if (cell.length() > LONGEST) {
            return OptionalLong.empty();
        }
        Matcher time = TIME_OF_DAY.matcher(cell);
        boolean timed = hasTime(cell, time);
        LocalDate date = date(
                NOISE.matcher(timed ? cell.substring(0, time.start()) : cell).replaceAll(""), order);
        return date == null
                ? OptionalLong.empty()
                : OptionalLong.of(date.toEpochDay() * Clock.DAY + (timed ? micros(time) : 0));
    }

    /// With dots, a time of day looks like a date, and so is one only after a date.
    private static boolean hasTime(String cell, Matcher time) {
        return cell.length() > 10 && time.find() && time.start() > 5;
    }

    /// The distance from UTC that a cell states, if it does.
    static Optional<ZoneOffset> offset(String cell) {
        Matcher time = TIME_OF_DAY.matcher(cell);
        if (!hasTime(cell, time) || (time.group(5) == null && time.group(6) == null)) {
            return Optional.empty();
        }
        int seconds = time.group(6) == null
                ? 0
                : 3600 * Integer.parseInt(time.group(6).substring(1))
                        + 60 * Integer.parseInt(Objects.requireNonNullElse(time.group(7), "0"));
        return Optional.of(ZoneOffset.ofTotalSeconds(Math.min(seconds, ZoneOffset.MAX.getTotalSeconds())
                * (time.group(6) != null && time.group(6).startsWith("-") ? -1 : 1)));
    }

    private static long micros(Matcher time) {
        ToLongFunction<Integer> number = group -> time.group(group) == null ? 0 : Long.parseLong(time.group(group));
        long hours = number.applyAsLong(1);
        if (time.group(4) != null) {
            hours = hours % 12 + (time.group(4).equalsIgnoreCase("pm") ? 12 : 0);
        }

        double seconds =
                time.group(3) == null ? 0 : Double.parseDouble(time.group(3).replace(',', '.'));
        return 60 * Clock.SECOND * (60 * hours + number.applyAsLong(2)) + Math.round(Clock.SECOND * seconds);
    }

    private static @Nullable LocalDate date(String text, Hints.DateOrder order) {
        Matcher quarter = QUARTER.matcher(text);
        if (quarter.matches()) {
            boolean yearFirst = quarter.group(1) != null;
            return of(
                    quarter.group(yearFirst ? 1 : 4), 3 * Integer.parseInt(quarter.group(yearFirst ? 2 : 3)) - 2, "1");
        }
        Matcher compact = COMPACT.matcher(text);
        if (compact.matches()) {
            return of(
                    compact.group(1),
                    Integer.parseInt(compact.group(2)),
                    Objects.requireNonNullElse(compact.group(3), "1"));
        }
        List<String> numbers = new ArrayList<>();
        int month = 0;
        for (String word : BETWEEN.split(text, -1)) {
            if (SHORT_NUMBER.matcher(word).matches()) {
                numbers.add(word);
            } else if (month > 0 || (month = month(word)) == 0) {
                return null;
            }
        }
        if (numbers.isEmpty()) {
            return null;
        }
        boolean yearFirst = numbers.getFirst().length() == 4
                || (order == Hints.DateOrder.YMD && numbers.getLast().length() < 4);
        String year = numbers.remove(yearFirst ? 0 : numbers.size() - 1);
        if (month == 0 && (numbers.size() == 2 || (numbers.size() == 1 && year.length() == 4))) {
            month = Integer.parseInt(
                    numbers.remove(yearFirst || order != Hints.DateOrder.DMY ? 0 : numbers.size() - 1));
        }
        return numbers.size() > 1 ? null : of(year, month, numbers.isEmpty() ? "1" : numbers.getFirst());
    }

    /// The number of a month from at least three letters of its English name, or 0.
    static int month(String word) {
        String upper = word.toUpperCase(Locale.ROOT);
        return Stream.of(Month.values())
                .filter(month -> upper.length() >= 3 && month.name().startsWith(upper))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    private static @Nullable LocalDate of(String yearText, int month, String dayText) {
        int year = Integer.parseInt(yearText);
        int day = Integer.parseInt(dayText);
        year += yearText.length() > 2 ? 0 : year < PIVOT ? 2000 : 1900;
        return yearText.length() % 2 == 0
                        && month >= 1
                        && month <= 12
                        && YearMonth.of(year, month).isValidDay(day)
                ? LocalDate.of(year, month, day)
                : null;
    }

    static LocalDateTime wall(long micros) {
        return LocalDateTime.ofInstant(instant(micros), ZoneOffset.UTC);
    }

    public static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    public static long micros(Instant instant) {
        return instant.getEpochSecond() * Clock.SECOND + instant.getNano() / 1000;
    }

    /// In ISO 8601, as a clock in `zone` shows it. A zone that is only an offset is written out, unless it is UTC.
    static String text(long micros, @Nullable ZoneId zone) {
        LocalDateTime time = zone == null ? wall(micros) : LocalDateTime.ofInstant(instant(micros), zone);
        if (zone instanceof ZoneOffset offset && offset.getTotalSeconds() != 0) {
            return time.atOffset(offset).toString();
        }
        return (time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : time).toString();
    }
}
