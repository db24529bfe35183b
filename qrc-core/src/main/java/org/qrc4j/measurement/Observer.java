package org.qrc4j.measurement;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.random.Rng;

/// A running reservoir as a measurement sees it, one input at a time. Close it, and use it from one thread.
public final class Observer implements AutoCloseable {
    private final Model model;
    private final Measurement measurement;
    private final Rng noise;
    private final List<Simulator> simulators = new ArrayList<>();
    private final List<Trajectory> runs = new ArrayList<>();

    /// @param starts the state of each of the measurement's ensembles
    public Observer(
            Model model,
            Measurement measurement,
            IntFunction<State> starts,
            Accuracy accuracy,
            int threads,
            Rng noise) {
        this.model = model;
        this.measurement = measurement;
        this.noise = noise;
        try {
            for (Model ensemble : measurement.ensembles(model)) {
                simulators.add(new Simulator(ensemble, accuracy, threads));
                runs.add(simulators.getLast().start(starts.apply(runs.size())));
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    public Model model() {
        return model;
    }

    /// The measured features after one more input.
    public double[] step(double... input) {
        return step(noise, input);
    }

    /// The same with noise from `g`.
    public double[] step(Rng g, double[] input) {
        List<Matrix> exact = new ArrayList<>();
        runs.forEach(run -> exact.add(Matrix.ofRows(run.step(input))));
        return measurement.estimate(model, exact, g).row(0);
    }

    /// The state of each ensemble.
    public List<State> states() {
        return runs.stream().map(Trajectory::state).toList();
    }

    /// Continues from other states.
    public void restart(IntFunction<State> states) {
        for (int ensemble = 0; ensemble < runs.size(); ensemble++) {
            runs.get(ensemble).restart(states.apply(ensemble));
        }
    }

    @Override
    public void close() {
        simulators.forEach(Simulator::close);
    }
}
