/// What the Python package calls: the library in terms of flat arrays, maps and calls that can be stopped.
@NullMarked
package org.qrc4j.bridge;

import org.jspecify.annotations.NullMarked;
