package org.qrc4j.forecast;

/// How to forecast more than one step.
public enum Method {
    /// Each step ahead has a readout of its own. Features are bounded, so this cannot blow up.
    DIRECT,
    /// The one-step forecast is fed back as the next row, clipped to the training range.
    CLOSED_LOOP
}
