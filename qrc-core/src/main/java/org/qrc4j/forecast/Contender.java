package org.qrc4j.forecast;

/// The kinds of model that a forecast compares, simplest first.
public enum Contender {
    /// The latest known value.
    PERSISTENCE,
    /// Linear autoregression.
    LINEAR,
    /// Autoregression with all products of two lags.
    QUADRATIC,
    /// An echo state network with as many features as the reservoir.
    ESN,
    /// The quantum reservoir.
    RESERVOIR
}
