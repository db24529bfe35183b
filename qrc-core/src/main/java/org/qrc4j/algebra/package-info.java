/// Dense matrices, and the only door to OpenBLAS.
@NullMarked
package org.qrc4j.algebra;

import org.jspecify.annotations.NullMarked;
