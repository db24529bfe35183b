package org.qrc4j.forecast;

import java.io.Serializable;

/// Whatever turns a stream of scaled rows into features.
interface Machine extends Serializable {
    /// A running machine. A step depends only on its state and its arguments.
    interface Run extends AutoCloseable {
        /// Takes one row.
        ///
        /// @param inputs the target's first
        /// @param row how many rows came before
        double[] step(double[] inputs, long row);

        double[] state();

        void restore(double[] state);

        @Override
        default void close() {}
    }

    Run start(int columns);

    int features(int columns);

    /// The same, but only as exact as it takes to compare settings.
    default Machine rough() {
        return this;
    }
}
