package org.qrc4j.forecast;

/// The kinds of model that a forecast compares, simplest first.
public enum Contender {
    /// The latest known value.
    PERSISTENCE,
    /// The value of one season before, the longer if there are two. It takes part only if there is a season.
    SEASONAL_NAIVE,
    /// A seasonal ARIMA model.
    SARIMA,
    /// Linear autoregression, on the levels, the changes or that model's errors.
    LINEAR,
    /// Autoregression with all products of two lags.
    QUADRATIC,
    /// An echo state network with as many features as the reservoir.
    ESN,
    /// The quantum reservoir.
    RESERVOIR
}
