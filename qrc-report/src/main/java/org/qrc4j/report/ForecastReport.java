package org.qrc4j.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Names;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.forecast.Contender;
import org.qrc4j.forecast.Continuation;
import org.qrc4j.forecast.Forecast;
import org.qrc4j.forecast.ForecastModel;
import org.qrc4j.forecast.Forecaster;
import org.qrc4j.forecast.Method;
import org.qrc4j.forecast.Parts;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.results.Csv;
import org.qrc4j.io.results.ResultFolder;
import org.qrc4j.io.series.SeriesFile;
import org.qrc4j.statistics.Estimate;

/// The reports of `qrc forecast` and `qrc predict`.
public final class ForecastReport {
    private static final int SHOWN_ROWS = 200;
    private static final int SHOWN_STEPS = 20;
    /// Grey, like persistence, which repeats it.
    private static final int OBSERVED = 6;

    private ForecastReport() {}

    /// `summary.csv`: a row per contender.
    public static void writeSummary(ResultFolder folder, Forecast forecast) {
        Csv.write(
                folder,
                "summary.csv",
                "design,settings,features,nmse,rmse,nmse_multi_step,advantage,advantage_low,advantage_high",
                forecast.oneStepRanking().stream().map(skill -> {
                    List<Object> row = new ArrayList<>(List.of(
                            Names.of(skill.contender()),
                            skill.settings().name(),
                            skill.features(),
                            skill.nmse(1),
                            Math.sqrt(skill.errors().getFirst()),
                            skill.multiStepNmse()));
                    if (skill.contender() != Contender.RESERVOIR) {
                        Estimate advantage = forecast.advantage(skill.contender());
                        row.addAll(List.of(
                                advantage.mean(),
                                advantage.interval().low(),
                                advantage.interval().high()));
                    }
                    return row;
                }));
    }

    public static Report of(Forecast forecast, SeriesFile file, List<ForecastModel.Point> points) {
        ReportBuilder page = begin(file);
        page.note(measurement(forecast.model()));
        Verdict.of(forecast).forEach(page::note);
        Parts parts = forecast.parts();
        page.heading("The test").table(skills(forecast));
        page.paragraph("Rows 1 to " + parts.validation() + " train, rows up to " + parts.test()
                + " choose the settings, and the last " + (parts.rows() - parts.test()) + " test, with a forecast from "
                + (forecast.model().rule().method() == Method.DIRECT
                        ? "each of them"
                        : "each of them for one step, and from up to 500 for more")
                + ". Every model tried up to " + Forecaster.CANDIDATES
                + " settings. NMSE is the mean squared error over"
                + " the variance of the test rows.");
        if (points.size() > 1) {
            page.figure(
                    "error-by-horizon",
                    Charts.lines(
                            forecast.skills().stream()
                                    .filter(skill -> skill.uses() == skill.contender()
                                            || skill.contender() == Contender.RESERVOIR)
                                    .map(skill -> new Charts.Curve(
                                            Names.of(skill.contender()),
                                            colour(skill.contender()),
                                            IntStream.rangeClosed(1, points.size())
                                                    .mapToObj(step -> new Charts.Mark(step, skill.nmse(step)))
                                                    .toList()))
                                    .toList(),
                            Scale.whole("Steps ahead", points.size()),
                            Scale.log("NMSE")),
                    "The test error at each step ahead, over all origins.");
        }
        drawOneStep(page, forecast.series(), forecast.skill(Contender.RESERVOIR).predictions(), 0);
        return end(
                page,
                file,
                points,
                0,
                " On the test rows it held " + Format.share(forecast.coverage()) + " of the values.");
    }

    public static Report of(Continuation continued, SeriesFile file, List<ForecastModel.Point> points) {
        ReportBuilder page = begin(file);
        page.note(measurement(continued.model()));
        if (!Double.isNaN(continued.error())) {
            page.note("One step ahead on the new rows, the root mean squared error is "
                    + Format.number(Math.sqrt(continued.error())) + ", and that of persistence "
                    + Format.number(Math.sqrt(continued.persistenceError())) + ".");
        }
        if (continued.outside() > 0) {
            page.note(continued.outside() + " of the " + file.series().rows()
                    + " new rows lay outside the training range,"
                    + " where the model has learnt nothing. If the series has changed, fit it again.");
        }
        long before = continued.model().snapshot().rows() - file.series().rows();
        Verdict.outliers(continued.outliers(), before).ifPresent(page::note);
        drawOneStep(page, file.series(), continued.predictions(), before);
        return end(page, file, points, before, "");
    }

    private static String measurement(ForecastModel model) {
        return "Measurement of the reservoir: " + Assumptions.measurement(model.reservoir()) + ".";
    }

    private static ReportBuilder begin(SeriesFile file) {
        return new ReportBuilder("Forecast of " + file.series().targetName()).paragraph(String.join(" ", file.notes()));
    }

    private static int colour(Contender contender) {
        return Contender.RESERVOIR.compareTo(contender);
    }

    private static Table skills(Forecast forecast) {
        int horizon = forecast.model().rule().horizon();
        return new Table(
                "Test errors, lower is better",
                List.of(
                        "model",
                        "NMSE, 1 step",
                        "RMSE",
                        "NMSE, 2 to " + horizon + " steps",
                        "clipped",
                        "features",
                        "settings"),
                forecast.oneStepRanking().stream()
                        .map(skill -> List.of(
                                Names.of(skill.contender()),
                                Format.number(skill.nmse(1)),
                                Format.number(Math.sqrt(skill.errors().getFirst())),
                                Format.number(skill.multiStepNmse()),
                                Double.isNaN(skill.clipped()) || skill.features() == 0
                                        ? ""
                                        : Format.share(skill.clipped()),
                                skill.features() == 0 ? "" : Integer.toString(skill.features()),
                                skill.uses() != skill.contender()
                                        ? "falls back on " + Names.of(skill.uses())
                                        : skill.settings().name()))
                        .toList());
    }

    private static Charts.Curve observed(Series series, int shown, long before) {
        return new Charts.Curve(
                "observed",
                OBSERVED,
                IntStream.range(Math.max(0, series.rows() - shown), series.rows())
                        .mapToObj(k -> new Charts.Mark((double) (before + k + 1), series.target(k)))
                        .toList());
    }

    /// Draws the end of the series beside `predictions`, which are those of its last rows.
    private static void drawOneStep(ReportBuilder page, Series series, Matrix predictions, long before) {
        int shown = Math.min(SHOWN_ROWS, predictions.rows());
        var predicted = new Charts.Curve(
                "reservoir",
                0,
                IntStream.range(-shown, 0)
                        .mapToObj(k -> new Charts.Mark(
                                (double) (before + series.rows() + k + 1), predictions.get(predictions.rows() + k, 0)))
                        .toList());
        page.figure(
                "one-step",
                Charts.lines(List.of(observed(series, shown, before), predicted), Scale.linear("Row"), axis(series)),
                "The last rows, each forecast from the one before it. This shows no skill further ahead.");
    }

    private static Scale axis(Series series) {
        return Scale.linear(Scale.brief(series.targetName().replaceAll("\\p{Cc}", " ")));
    }

    private static Report end(
            ReportBuilder page, SeriesFile file, List<ForecastModel.Point> points, long before, String coverage) {
        Series series = file.series();
        var ahead = new Charts.Curve(
                "forecast",
                0,
                IntStream.range(0, points.size())
                        .mapToObj(h -> new Charts.Mark(
                                (double) (before + series.rows() + h + 1),
                                points.get(h).value(),
                                points.get(h).band().low(),
                                points.get(h).band().high()))
                        .toList());
        page.heading("The forecast")
                .figure(
                        "forecast",
                        Charts.lines(
                                List.of(observed(series, Math.max(SHOWN_ROWS / 2, 3 * points.size()), before), ahead),
                                Scale.linear("Row"),
                                axis(series)),
                        "The end of the series, and the reservoir's forecast with its 90% band.");
        return page.table(new Table(
                        "The reservoir's forecast"
                                + (points.size() > SHOWN_STEPS
                                        ? " (forecast.csv has all " + points.size() + " steps)"
                                        : ""),
                        List.of("step", "date", "value", "90% band"),
                        IntStream.range(0, Math.min(SHOWN_STEPS, points.size()))
                                .mapToObj(h -> List.of(
                                        Integer.toString(h + 1),
                                        file.ending().dateAfter(h + 1),
                                        Format.number(points.get(h).value()),
                                        Format.interval(points.get(h).band())))
                                .toList()))
                .note("The band comes from the errors of forecasts before the test rows." + coverage)
                .build();
    }
}
