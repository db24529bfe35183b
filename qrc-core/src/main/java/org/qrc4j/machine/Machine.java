package org.qrc4j.machine;

import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Internal;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.random.Rng;

/// Whatever turns input rows into feature rows. It is a value, and a [Run] sets it to work.
public interface Machine extends Serializable {
    /// One `model` from the state `start`, whose features are those that `measurement` gives.
    static Machine of(Model model, State start, Measurement measurement) {
        return QuantumMachine.of(model, InitialState.of(start), 0, measurement);
    }

    /// The reservoir of `seed` under `design`, with all its copies, whose features are those that `measurement` gives.
    static Machine of(Reservoir reservoir, Design design, long seed, Measurement measurement) {
        return QuantumMachine.of(reservoir, design, seed, measurement);
    }

    /// How many numbers one input has.
    int channels();

    /// One name per column of a feature row.
    List<String> featureNames();

    /// How many numbers one feature row has.
    default int features() {
        return featureNames().size();
    }

    /// How many columns of the previous feature row it needs.
    @Internal
    default int fedBack() {
        return 0;
    }

    /// How many numbers its instances save.
    @Internal
    long stateSize();

    /// About how long one input takes on one core.
    @Internal
    default double seconds() {
        return 1e-8 * features();
    }

    /// About the memory of one instance. It refuses a machine that is past a limit.
    @Internal
    default double bytes() {
        return 0;
    }

    /// False if it is known to remember its initial state for ever.
    @Internal
    default boolean canForget() {
        return true;
    }

    /// The same with no noise in its features.
    @Internal
    default Machine withoutShots() {
        return this;
    }

    /// The machine whose features, once recorded, are all that [#estimate] needs. Measurements that differ only in
    /// their shots have the same one.
    @Internal
    default Machine recorded() {
        return this;
    }

    /// This machine's features, from rows of the [recorded][#recorded] one.
    @Internal
    default Matrix estimate(Matrix recorded, Rng noise) {
        return recorded;
    }

    /// A column per channel, taking the given columns in turn. A single series thus drives every channel.
    default Matrix onChannels(Matrix inputs) {
        return inputs.columns(
                IntStream.range(0, channels()).map(c -> c % inputs.columns()).toArray());
    }

    /// At its initial state.
    Instance start(Accuracy accuracy, int threads);

    /// A machine's state, which only a [Run] drives. A step depends on nothing but that state and its arguments.
    @Internal
    interface Instance extends AutoCloseable {
        /// Takes one input, and returns a feature row that the caller may keep.
        double[] step(double[] input, double[] previous, Rng noise);

        /// Takes all `inputs`, with nothing fed back, and gives their feature rows to `rows` unless that is null.
        default void steps(Matrix inputs, Rng noise, @Nullable Consumer<double[]> rows) {
            for (int k = 0; k < inputs.rows(); k++) {
                double[] row = step(inputs.row(k), new double[0], noise);
                if (rows != null) {
                    rows.accept(row);
                }
            }
        }

        /// Goes back to its initial state.
        void restart();

        double[] save();

        /// Takes what [#save] gave from `saved`.
        void restore(DoubleBuffer saved);

        /// Its quantum states, of which kets stay kets.
        default List<State> states() {
            return List.of();
        }

        /// Goes on from as many as [#states] gives.
        default void resume(List<State> states) {}

        /// A further instance that lives until this one closes. It starts far from any usual state, and from the other
        /// of the two.
        ///
        /// @param which 0 or 1
        /// @param stream gives the same generator at each call
        Instance distant(int which, Supplier<Rng> stream);

        @Override
        default void close() {}
    }
}
