/// The back end for pure states, which it holds as their 2^N amplitudes.
@NullMarked
package org.qrc4j.engine.ket;

import org.jspecify.annotations.NullMarked;
