/// The back end that keeps 4^N Pauli components and runs on the Vector API. `docs/method.md` explains it.
@NullMarked
package org.qrc4j.engine.pauli;

import org.jspecify.annotations.NullMarked;
