package org.qrc4j.io.series;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The times of a file's rows, on the scale on which they are regular. Rows a day or more apart follow the clock on the
/// wall. Closer ones follow real time, across a change of the clocks.
///
/// @param micros from 1970: on the wall without a zone, and else in UTC
/// @param zone the file's last offset, or a region whose summer time it shows; null on the wall
@SuppressWarnings("ArrayRecordComponent")
record Times(long[] micros, @Nullable ZoneId zone) {
    /// One of each common rule for summer time.
    private static final List<String> REGIONS = List.of(
            "Europe/Berlin",
            "Europe/London",
            "Europe/Helsinki",
            "America/New_York",
            "Australia/Sydney",
            "Pacific/Auckland");

    /// @param wall what each of `texts` reads
    /// @param earlier the end of the series that these rows continue, whose scale they keep
    static Times of(long[] wall, List<String> texts, @Nullable SeriesEnd earlier) {
        boolean newestFirst = wall[0] > wall[wall.length - 1];
        List<Optional<ZoneOffset>> offsets = texts.stream().map(Dates::offset).toList();
        if (earlier != null && earlier.time() != null) {
            return in(earlier.zone(), wall, offsets, newestFirst);
        }
        var plain = new Times(wall, null);
        long[] rising = plain.rising();
        if (2
                        * IntStream.range(1, rising.length)
                                .filter(k -> rising[k] - rising[k - 1] > Clock.DAY / 2)
                                .count()
                >= rising.length - 1L) {
            return plain;
        }
        Optional<ZoneOffset> latest = newestFirst ? offsets.getFirst() : offsets.getLast();
        if (latest.isPresent()) {
            return in(latest.get(), wall, offsets, newestFirst);
        }
        // A region is taken only if it closes a gap, or parts two equal times, without making any other.
        Times best = plain;
        long fewest = plain.flaws();
        for (int k = 0;
                k < REGIONS.size()
                        && fewest > 0
                        && IntStream.range(1, rising.length).anyMatch(i -> changesClock(rising, i));
                k++) {
            Times local = in(ZoneId.of(REGIONS.get(k)), wall, offsets, newestFirst);
            long flaws = local.flaws();
            if (flaws < fewest) {
                best = local;
                fewest = flaws;
            }
        }
        return best;
    }

    /// Whether a time repeats, or an hour is skipped, in the small hours.
    private static boolean changesClock(long[] rising, int k) {
        long step = rising[k] - rising[k - 1];
        return (step == 0 || step > Clock.DAY / 24) && Math.floorMod(rising[k - 1], Clock.DAY) <= Clock.DAY / 6;
    }

    /// In the hour that repeats, a time that is no later than the one before it belongs to the second round.
    private static Times in(
            @Nullable ZoneId zone, long[] wall, List<Optional<ZoneOffset>> offsets, boolean newestFirst) {
        if (zone == null) {
            return new Times(wall, null);
        }
        long[] micros = new long[wall.length];
        long before = Long.MIN_VALUE;
        for (int k = 0; k < wall.length; k++) {
            int row = newestFirst ? wall.length - 1 - k : k;
            ZonedDateTime time = Dates.wall(wall[row])
                    .atZone(offsets.get(row).<ZoneId>map(offset -> offset).orElse(zone));
            long first = Dates.micros(time.toInstant());
            micros[row] = first > before
                    ? first
                    : Dates.micros(time.withLaterOffsetAtOverlap().toInstant());
            before = micros[row];
        }
        return new Times(micros, zone);
    }

    private long[] rising() {
        return Arrays.stream(micros).sorted().toArray();
    }

    /// The empty slots and, weighing more, the times that occur twice.
    private long flaws() {
        long[] distinct = Arrays.stream(rising()).distinct().toArray();
        return 10L * (micros.length - distinct.length)
                + Clock.of(distinct)
                        .map(clock -> clock.length(distinct) - distinct.length)
                        .orElse((long) micros.length);
    }
}
