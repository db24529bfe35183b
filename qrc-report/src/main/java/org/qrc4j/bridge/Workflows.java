package org.qrc4j.bridge;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Grid;
import org.qrc4j.experiment.Workers;
import org.qrc4j.io.codec.Arguments;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.io.series.Hints;
import org.qrc4j.io.series.SeriesFile;
import org.qrc4j.report.Report;
import org.qrc4j.workflow.Forecasts;
import org.qrc4j.workflow.Workflow;

/// The runs that write a result folder.
public final class Workflows {
    private Workflows() {}

    /// The number that 0 stands for is that of the cores.
    static int threads(int wanted) {
        return wanted == 0 ? Runtime.getRuntime().availableProcessors() : wanted;
    }

    /// Runs `compare`, `inspect` or `design`. See [#run] for the rest.
    public static BackgroundCall run(
            Purpose purpose, Supplier<ExperimentFile> file, Path out, boolean brief, boolean force, int threads) {
        return run(
                () -> switch (purpose) {
                    case INSPECT -> Workflow.inspect(file.get());
                    case DESIGN -> Workflow.design(file.get());
                    default -> Workflow.compare(file.get());
                },
                out,
                brief,
                force,
                threads);
    }

    /// What reads these settings when it is asked, so that it can do so within a [BackgroundCall].
    public static Supplier<ExperimentFile> reader(
            @Nullable Path file, Map<String, ?> options, Arguments arguments, Purpose purpose) {
        return () -> new ExperimentFile(file, options, arguments, purpose);
    }

    /// Forecasts the last column of the table `data`, with the others as further inputs.
    ///
    /// @param options any of `horizon`, `method` and `season`, as the command spells them
    public static BackgroundCall forecast(
            Path data,
            List<String> columns,
            Map<String, String> options,
            Supplier<ExperimentFile> file,
            Path out,
            boolean brief,
            boolean force,
            int threads) {
        var hints = new Hints(
                columns.getLast(),
                columns.subList(0, columns.size() - 1),
                List.of(),
                ',',
                '.',
                List.of("none"),
                null,
                null,
                null);
        return run(
                () -> Forecasts.forecast(
                        data, SeriesFile.read(data, hints), file.get(), Forecasts.forecaster(options, "")),
                out,
                brief,
                force,
                threads);
    }

    /// The result is what gives the report.
    ///
    /// @param brief whether `out` is to be thrown away, so that the report need not be written into it
    private static BackgroundCall run(
            Supplier<Workflow> workflow, Path out, boolean brief, boolean force, int threads) {
        return new BackgroundCall(audience -> {
            Workers workers = Workers.threads(threads(threads));
            if (brief) {
                return workflow.get().runWithoutReport(out, workers, audience);
            }
            Report report = workflow.get().run(out, force, workers, audience);
            return (Supplier<Report>) () -> report;
        });
    }

    /// Gives the text files of a report, by name.
    public static BackgroundCall draw(Supplier<Report> report) {
        return new BackgroundCall(_ -> report.get().texts());
    }

    /// The name of each combination of these values, with the last varying fastest.
    public static List<String> conditions(Map<String, List<?>> axes) {
        return new Grid(axes).points().stream().map(Condition::name).toList();
    }
}
