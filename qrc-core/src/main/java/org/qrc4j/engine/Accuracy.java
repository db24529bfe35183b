package org.qrc4j.engine;

/// How exact features must be. It follows from the readout; users do not set it.
public enum Accuracy {
    /// Features to 1e-10.
    STANDARD(1e-10, 8, 1e5),
    /// Features to rounding, for readouts whose ridge is too small to hide an error of 1e-10.
    ROUNDING(1e-14, 4, 1e3);

    /// The error allowed to build up over the time that a reservoir remembers.
    final double error;
    /// A step is split until its terms could outgrow their sum by at most e to this power.
    final double plannedCancellation;
    /// A series whose terms did outgrow their sum by this factor is redone in halves.
    final double cancellationLimit;

    Accuracy(double error, double plannedCancellation, double cancellationLimit) {
        this.error = error;
        this.plannedCancellation = plannedCancellation;
        this.cancellationLimit = cancellationLimit;
    }

    /// What a readout needs if it may use a ridge as small as this.
    public static Accuracy forRidge(double ridge) {
        return ridge < 1e-10 ? ROUNDING : STANDARD;
    }
}
