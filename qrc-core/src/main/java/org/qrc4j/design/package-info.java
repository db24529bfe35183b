/// Finds the environment that is best for a task, by its exact gradient.
@NullMarked
package org.qrc4j.design;

import org.jspecify.annotations.NullMarked;
