/// Whatever turns input rows into feature rows, and the one way to drive it.
@NullMarked
package org.qrc4j.machine;

import org.jspecify.annotations.NullMarked;
