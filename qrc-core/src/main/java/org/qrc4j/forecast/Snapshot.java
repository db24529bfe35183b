package org.qrc4j.forecast;

import java.io.Serializable;
import org.qrc4j.algebra.Matrix;

/// All that a model remembers of the rows so far. Each matrix is one row.
///
/// @param latest the latest known value of each column; NaN before the first
/// @param filters for each column in turn, its largest recent leap and the state of its base
/// @param state what its run saves: any features that are fed back, the Pauli components of each ensemble, and the lags
/// @param features those after the latest row
public record Snapshot(long rows, Matrix latest, Matrix filters, Matrix state, Matrix features)
        implements Serializable {}
