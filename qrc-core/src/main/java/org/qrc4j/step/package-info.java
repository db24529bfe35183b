/// The operations of which one step of a model is made.
@NullMarked
package org.qrc4j.step;

import org.jspecify.annotations.NullMarked;
