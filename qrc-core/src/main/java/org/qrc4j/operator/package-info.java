/// Operators on qubits, as sums of Pauli strings.
@NullMarked
package org.qrc4j.operator;

import org.jspecify.annotations.NullMarked;
