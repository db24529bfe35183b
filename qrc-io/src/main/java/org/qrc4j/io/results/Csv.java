package org.qrc4j.io.results;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.design.Designed;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.Summary;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.series.SeriesFile;
import org.qrc4j.statistics.Estimate;
import org.qrc4j.statistics.Interval;

/// The tables of a result folder.
public final class Csv {
    private Csv() {}

    /// `scores.csv`, from the scores of each study.
    public static void writeScores(ResultFolder folder, Map<String, List<Score>> studies) {
        writeScores(folder, "scores.csv", studies);
    }

    /// The same under another `name`.
    public static void writeScores(ResultFolder folder, String name, Map<String, List<Score>> studies) {
        write(
                folder,
                name,
                "study,condition,design,qubits,seed,metric,value",
                studies.entrySet().stream()
                        .flatMap(study -> study.getValue().stream()
                                .map(s -> Arrays.asList(
                                        study.getKey(),
                                        s.condition(),
                                        s.design(),
                                        s.qubits(),
                                        s.seed(),
                                        s.metric(),
                                        s.value()))));
    }

    /// `learning.csv` of a search.
    public static void writeCurves(ResultFolder folder, List<Designed.Find> finds) {
        List<List<Object>> rows = new ArrayList<>();
        for (Designed.Find find : finds) {
            for (int start = 0; start < find.curves().size(); start++) {
                List<Double> curve = find.curves().get(start);
                for (int step = 0; step < curve.size(); step++) {
                    rows.add(List.of(
                            find.design().name(), start + 1, start == find.start() ? 1 : 0, step, curve.get(step)));
                }
            }
        }
        write(folder, "learning.csv", "design,start,chosen,step,objective", rows.stream());
    }

    /// The statistics of a comparison.
    public static void writeSummary(ResultFolder folder, String name, String study, List<Summary> summaries) {
        String header = "study,condition,design,qubits,metric,n,left_out,mean,se,low,high,"
                + "reference,pairs,effect,effect_se,effect_low,effect_high,wins,p_sign,p_flip,p_holm";
        write(folder, name, header, summaries.stream().map(summary -> {
            List<Object> row = new ArrayList<>(List.of(
                    study,
                    summary.condition().name(),
                    summary.design(),
                    summary.qubits(),
                    summary.task().name(),
                    summary.estimate().n(),
                    summary.leftOut()));
            row.addAll(cells(summary.estimate()));
            Summary.Effect effect = summary.effect();
            if (effect != null) {
                row.addAll(List.of(effect.reference(), effect.estimate().n()));
                row.addAll(cells(effect.estimate()));
                row.addAll(List.of(effect.wins(), effect.signTest(), effect.signFlip(), effect.holm()));
            }
            return row;
        }));
    }

    /// `series.csv`.
    public static void writeSeries(ResultFolder folder, SeriesFile read) {
        List<String> dates = read.dates();
        Series series = read.series();
        write(
                folder,
                "series.csv",
                Stream.concat(dates.stream().limit(1).map(_ -> "date"), series.names().stream())
                        .toList(),
                IntStream.range(0, series.rows())
                        .mapToObj(k -> Stream.<Object>concat(
                                        dates.isEmpty() ? Stream.empty() : Stream.of(dates.get(k)),
                                        Arrays.stream(series.values().row(k)).boxed())
                                .toList()));
    }

    private static List<Double> cells(Estimate estimate) {
        Interval interval = estimate.interval();
        return List.of(estimate.mean(), estimate.standardError(), interval.low(), interval.high());
    }

    /// Under a header whose names have commas between them.
    public static void write(
            ResultFolder folder, String name, String header, Stream<? extends List<? extends @Nullable Object>> rows) {
        write(folder, name, List.of(header.split(",", -1)), rows);
    }

    /// Short rows are filled with empty cells.
    public static void write(
            ResultFolder folder,
            String name,
            List<String> header,
            Stream<? extends List<? extends @Nullable Object>> rows) {
        folder.write(name, out -> write(out, header, rows));
    }

    /// The same as text.
    public static String text(List<String> header, Stream<? extends List<? extends @Nullable Object>> rows) {
        var out = new ByteArrayOutputStream();
        write(out, header, rows);
        return out.toString(StandardCharsets.UTF_8);
    }

    private static void write(
            OutputStream out, List<String> header, Stream<? extends List<? extends @Nullable Object>> rows) {
        String[] names = header.stream().map(Csv::cell).toArray(String[]::new);
        try (CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                // A lone empty cell would be an empty line, which readers skip.
                .quoteStrategy(names.length == 1 ? QuoteStrategies.EMPTY : QuoteStrategies.REQUIRED)
                .build(out)) {
            csv.writeRecord(names);
            rows.forEachOrdered(row -> {
                String[] cells = new String[names.length];
                Arrays.setAll(cells, i -> i < row.size() ? cell(row.get(i)) : "");
                csv.writeRecord(cells);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String cell(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case Double number when number.isNaN() -> "";
            case Double number
            when number == Math.rint(number) && Math.abs(number) < 1e15 -> Long.toString(number.longValue());
            // A spreadsheet would run this as a formula; the apostrophe keeps it text.
            case String text
            when !text.isBlank() && "=+-@".indexOf(text.stripLeading().charAt(0)) >= 0 -> "'" + text;
            default -> value.toString();
        };
    }
}
