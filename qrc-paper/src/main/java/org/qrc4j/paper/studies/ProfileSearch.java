package org.qrc4j.paper.studies;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Design;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Family;
import org.qrc4j.model.Rate;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.MathFunction;
import org.qrc4j.paper.ScoreSheet;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;
import org.qrc4j.search.NelderMead;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

/// One reservoir of the two studies that search for rate profiles, on their short protocol of 12 delays.
///
/// @param fed what the reservoir receives in place of `inputs`, from which the targets come
record ProfileSearch(long seed, Matrix inputs, Matrix fed) {
    static final int INPUTS = 550;
    static final double STRENGTH = 1.5;
    static final List<Double> ZEROS = Collections.nCopies(5, 0.0);

    private static final Memory TASK = new Memory(12);
    private static final Protocol PROTOCOL = Protocol.STANDARD.withWashout(100).withSplit(100, 150, 200);

    /// Five log-uniform values, rescaled to a mean.
    static List<Double> logUniform(Rng g, double low, double high, double mean) {
        double[] values = g.logUniforms(5, low, high);
        double scale = mean / Vectors.mean(values);
        return Arrays.stream(values).mapToObj(value -> scale * value).toList();
    }

    static List<Double> softplus(List<Double> values) {
        return values.stream().map(MathFunction.SOFTPLUS::at).toList();
    }

    static List<Double> inverseSoftplus(List<Double> values) {
        return values.stream()
                .map(y -> Math.log(Math.expm1(Math.max(y, 0.001))))
                .toList();
    }

    /// Local loss with these relative rates.
    static Environment local(List<Double> weights) {
        return Family.LOCAL.weighted(weights.stream().map(Rate::of).toList()).atStrength(STRENGTH);
    }

    /// The environment of the point with the best validation score that the search finds.
    Environment best(Function<List<Double>, Environment> space, List<List<Double>> starts, int cap) {
        return space.apply(NelderMead.maximise(point -> validation(space.apply(point)), starts, cap)
                .point());
    }

    /// The test rows are not even simulated.
    double validation(Environment environment) {
        Protocol protocol = PROTOCOL.withSplit(100, 150, 0);
        return TASK.validate(inputs.rows(0, protocol.length()), features(environment, protocol), protocol)[0];
    }

    void score(ScoreSheet sheet, String condition, String design, Environment environment) {
        sheet.put(condition, design, "stm-validation", validation(environment));
        sheet.put(
                condition,
                design,
                "stm",
                TASK.evaluate(inputs, features(environment, PROTOCOL), PROTOCOL).total(Metric.CAPACITY));
    }

    private Matrix features(Environment environment, Protocol protocol) {
        return Scoring.features(
                Reservoir.STANDARD.model(Design.of("searched", environment), seed),
                fed.rows(0, protocol.length()),
                protocol);
    }
}
