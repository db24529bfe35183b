package org.qrc4j.cli;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.io.series.Hints;
import picocli.CommandLine.Option;

/// What a user may say about a series file. Only an ambiguous file needs any of it.
final class SeriesOptions {
    @Option(names = "--column", paramLabel = "C", description = "The series: a column's name, or its position from 1.")
    private @Nullable String column;

    @Option(names = "--inputs", split = ",", paramLabel = "C", description = "Further columns to feed to every model.")
    private List<String> inputs = List.of();

    @Option(
            names = "--where",
            paramLabel = "C=V",
            description = "Keep only the rows in which a column has this value, as in store=2. It can be repeated.")
    private List<String> where = List.of();

    @Option(
            names = "--gaps",
            split = ",",
            paramLabel = "CODE",
            description = "Further codes for a missing value, such as -1; or none.")
    private List<String> gaps = List.of();

    @Option(names = "--separator", paramLabel = "S", description = "The character between columns, or tab.")
    private @Nullable String separator;

    @Option(names = "--decimal", paramLabel = "M", description = "The decimal mark: . or ,")
    private @Nullable String decimal;

    @Option(
            names = "--dates",
            paramLabel = "ORDER",
            description = "dmy, mdy or ymd; or none, to take the rows as they come.")
    private @Nullable String dates;

    @Option(names = "--blank-lines", paramLabel = "WAY", description = "In a file of one column: gap or skip.")
    private @Nullable String blankLines;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of an .xlsx file.")
    private @Nullable String sheet;

    Hints hints() {
        return new Hints(
                column,
                inputs,
                where,
                separator == null
                        ? null
                        : character("--separator", separator.replaceFirst("(?i)^(tab|\\\\t)$", "\t"), ",;\t |:"),
                decimal == null ? null : character("--decimal", decimal, ".,"),
                gaps.stream().map(String::strip).toList(),
                dates == null ? null : Names.parse("--dates", dates, Hints.DateOrder.class),
                blankLines == null ? null : Names.parse("--blank-lines", blankLines, Hints.BlankLines.class),
                sheet);
    }

    private static Character character(String option, String value, String allowed) {
        Require.that(
                value.length() == 1 && allowed.contains(value),
                option,
                "one of "
                        + allowed.chars()
                                .mapToObj(c -> c == '\t' ? "tab" : "\"" + (char) c + "\"")
                                .collect(Collectors.joining(" ")),
                "\"" + value + "\"");
        return value.charAt(0);
    }
}
