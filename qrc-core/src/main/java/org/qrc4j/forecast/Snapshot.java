package org.qrc4j.forecast;

import java.io.Serializable;
import org.qrc4j.algebra.Matrix;

/// All that a model remembers of the rows so far. Each matrix is one row.
///
/// @param latest the latest known value of each column; NaN before the first
/// @param state for a reservoir, the Pauli components of each of its measurement's ensembles in turn
/// @param features those after the latest row
public record Snapshot(long rows, Matrix latest, Matrix state, Matrix features) implements Serializable {}
