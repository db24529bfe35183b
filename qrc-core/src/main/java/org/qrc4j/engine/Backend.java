package org.qrc4j.engine;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Variables;

/// One way to simulate models. Every back end gives the same features, to the accuracy that it is asked for. A new
/// one is named in `META-INF/services/org.qrc4j.engine.Backend`, and is then used wherever it is the cheapest.
public interface Backend {
    /// The work that all steps share is spread over a run of this length.
    double USUAL_INPUTS = 1000;

    /// About how long one input takes on one core; infinite if it cannot run the model.
    double seconds(Model model);

    /// About the memory of the compiled model and one state. It refuses a model that is past a limit.
    double bytes(Model model);

    /// Does the work that all steps share.
    ///
    /// @param threads how many may share one state; the results are the same for any number
    Compiled compile(Model model, Accuracy accuracy, int threads);

    /// A model that is ready to run. It is used by one thread at a time, and not after it is closed.
    interface Compiled extends AutoCloseable {
        /// A further state, whose memory is held until this closes.
        Evolving newState();

        /// The multiply-adds that it has taken so far, if it counts them.
        default long multiplyAdds() {
            return 0;
        }

        @Override
        default void close() {}
    }

    /// A state that steps change in place. The variables that it is given have been checked.
    interface Evolving {
        void set(State state);

        /// A copy of it now.
        State state();

        /// Runs the step, and returns its feature row.
        double[] step(Variables variables);

        /// Runs a step for each of the `variables`, and gives their feature rows to `rows` unless that is null.
        default void steps(List<Variables> variables, @Nullable Consumer<double[]> rows) {
            for (Variables each : variables) {
                Meter.requireGoingOn();
                double[] row = step(each);
                if (rows != null) {
                    rows.accept(row);
                }
            }
        }

        /// Runs the step, and returns the integral of each observable over the time that it evolves.
        default double[] integrate(Variables variables) {
            throw new UnsupportedOperationException("this back end does not integrate observables");
        }
    }

    /// A back end that also gives a model's linear maps and derivatives.
    interface Analytic extends Backend {
        LinearMaps maps(Model model, Variables variables, int threads);

        /// Runs a model over inputs that it checks, and keeps what the way back needs. The `starts` share the
        /// inputs out evenly.
        Differentiated differentiate(Model model, List<State> starts, Matrix inputs, Accuracy accuracy);
    }

    /// Maps of any vector of 4^N Pauli components, at fixed variables and to rounding.
    interface LinearMaps extends AutoCloseable {
        /// 𝓛v.
        double[] generator(double[] v);

        /// v after the whole step.
        double[] step(double[] v);

        /// The products of a matrix with a vector that [#step] has taken so far.
        long products();

        @Override
        void close();
    }

    /// What stands behind an [Adjoint].
    interface Differentiated extends AutoCloseable {
        Matrix features();

        double[] derivatives(Matrix byFeature, List<Change> changes);

        @Override
        void close();
    }
}
