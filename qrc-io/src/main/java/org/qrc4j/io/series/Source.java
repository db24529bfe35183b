package org.qrc4j.io.series;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.io.disk.Disk;
import org.qrc4j.io.disk.NpyReader;

/// The rows of a file, whatever its format.
///
/// @param format as a message would name it
/// @param spaced whether runs of spaces separate its cells, so that none can be empty
/// @param splitsNumbers whether its separator can also stand inside a number
record Source(String format, boolean spaced, boolean splitsNumbers, Scanner scanner) {
    /// Enough lines to tell a file's layout.
    static final int SAMPLE = 3000;

    /// Goes through the rows.
    interface Scanner {
        /// Gives those of the first `limit` rows that are not empty.
        void scan(long limit, Consumer<Line> action);
    }

    /// A format in which every cell has its place.
    Source(String format, Scanner scanner) {
        this(format, false, false, scanner);
    }

    /// @param width the number of columns, if only one can be right; else 0
    static Source of(Path file, Hints hints, int width) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.matches("(?s).*\\.(xls|ods|numbers|parquet|json|mat|npz|h5|gz|zip)")) {
            throw new InputException("this kind of file cannot be read; save it as .csv, .xlsx or .npy")
                    .at(file.toString());
        }
        boolean spreadsheet = name.matches("(?s).*\\.xls[xm]");
        boolean array = name.endsWith(".npy");
        refuse(hints.sheet() != null && !spreadsheet, "--sheet", file);
        refuse(hints.separator() != null && (spreadsheet || array), "--separator", file);
        refuse(hints.decimal() != null && array, "--decimal", file);
        if (spreadsheet) {
            return Spreadsheet.source(file, hints.sheet());
        }
        if (array) {
            return new Source("a NumPy array", (limit, action) -> array(file, width, limit, action));
        }
        char separator = Objects.requireNonNullElseGet(hints.separator(), () -> Separator.of(file, hints, width));
        return new Source(
                Separator.name(separator),
                separator == ' ',
                separator == ' ' || separator == ',',
                new Delimited(file, separator)::scan);
    }

    private static void refuse(boolean useless, String option, Path file) {
        if (useless) {
            throw new InputException(option + " has no effect on this kind of file; leave it out").at(file.toString());
        }
    }

    private static void array(Path file, int width, long limit, Consumer<Line> action) {
        try {
            var npy = NpyReader.open(file, width);
            for (long k = 0; k < Math.min(limit, npy.rows()); k++) {
                long row = k;
                action.accept(Line.of(
                        IntStream.range(0, npy.columns())
                                .mapToObj(c -> npy.get(row, c))
                                .map(z -> z.im() == 0 ? NumberColumn.exact(z.re()) : z.toString())
                                .toList(),
                        k + 1,
                        false));
            }
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        }
    }

    List<Line> sample() {
        List<Line> lines = new ArrayList<>();
        scanner.scan(SAMPLE, lines::add);
        return lines;
    }
}
