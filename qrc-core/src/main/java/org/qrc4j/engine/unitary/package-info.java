/// The back end for closed evolution under a fixed Hamiltonian, by a cached propagator.
@NullMarked
package org.qrc4j.engine.unitary;

import org.jspecify.annotations.NullMarked;
