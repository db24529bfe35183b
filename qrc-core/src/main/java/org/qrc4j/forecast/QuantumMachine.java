package org.qrc4j.forecast;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.measurement.Observer;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// A reservoir as a measurement sees it. The noise of a row depends only on the seed and the row's number.
record QuantumMachine(Model model, Measurement measurement, InitialState initialState, long seed, Accuracy accuracy)
        implements Machine {
    private static final long NOISE_STREAM = 0x666f726563617374L;

    /// `model` with a channel for each column. A single drive is shared out, site i going to column i mod `columns`.
    static Model forColumns(Model model, int columns) {
        if (model.channels() >= columns) {
            return model;
        }
        if (model.drives().size() == 1 && model.encoding() == Encoding.DRIVE) {
            List<PauliSum> drives = IntStream.range(0, columns)
                    .mapToObj(c -> PauliSum.of(model.drives().getFirst().terms().entrySet().stream()
                            .filter(term ->
                                    Integer.numberOfTrailingZeros(term.getKey().support()) % columns == c)
                            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))))
                    .toList();
            if (drives.stream().noneMatch(PauliSum::isZero)) {
                return model.withDrives(drives);
            }
        }
        throw new InputException("there are " + columns + " columns to feed, but the reservoir has no drive or driven"
                + " qubit for each; use fewer inputs, or more qubits or drives");
    }

    @Override
    public int features(int columns) {
        return model.features();
    }

    @Override
    public Machine rough() {
        return new QuantumMachine(model, measurement, initialState, seed, Accuracy.ROUGH);
    }

    @Override
    public Run start(int columns) {
        State start = initialState.state(model.qubits(), seed);
        var observer = new Observer(model, measurement, _ -> start, accuracy, 1, Rng.of(seed));
        int components = 1 << (2 * model.qubits());
        int channels = model.channels();
        return new Run() {
            @Override
            public double[] step(double[] inputs, long row) {
                double[] fed = new double[channels];
                Arrays.setAll(fed, c -> Scaling.bounded(inputs[c % columns]));
                return observer.step(Rng.of(NOISE_STREAM, seed, row), fed);
            }

            @Override
            public double[] state() {
                return observer.states().stream()
                        .flatMapToDouble(state -> IntStream.range(0, components).mapToDouble(state::expectation))
                        .toArray();
            }

            @Override
            public void restore(double[] state) {
                observer.restart(ensemble -> State.of(model.qubits(), i -> state[ensemble * components + i]));
            }

            @Override
            public void close() {
                observer.close();
            }
        };
    }
}
