/// Files as bytes: writing them whole or not at all, `.npy` arrays, and the explanation of failures.
@NullMarked
package org.qrc4j.io.disk;

import org.jspecify.annotations.NullMarked;
