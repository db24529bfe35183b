/// Random streams that equal NumPy's, draw for draw.
@NullMarked
package org.qrc4j.random;

import org.jspecify.annotations.NullMarked;
