/// What a design is, and how it forgets.
@NullMarked
package org.qrc4j.diagnostics;

import org.jspecify.annotations.NullMarked;
