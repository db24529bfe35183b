package org.qrc4j.forecast;

import java.io.Serializable;
import org.qrc4j.algebra.Matrix;

/// All that a model remembers of the rows so far. Each matrix is one row.
///
/// @param latest the latest known value of each column; NaN before the first
/// @param filters for each column in turn, its largest recent leap and the state of its base
/// @param state for a reservoir, the Pauli components of each of its measurement's ensembles in turn; then the lags
/// @param features those after the latest row
public record Snapshot(long rows, Matrix latest, Matrix filters, Matrix state, Matrix features)
        implements Serializable {}
