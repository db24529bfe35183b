/// Time evolution in the real Pauli basis. [org.qrc4j.engine.Trajectory] is the way in, and
/// `docs/method.md` explains how it works.
@NullMarked
package org.qrc4j.engine;

import org.jspecify.annotations.NullMarked;
