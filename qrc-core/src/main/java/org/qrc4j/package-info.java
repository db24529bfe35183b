/// Quantum reservoir computing. Start at [org.qrc4j.experiment.Experiment].
@NullMarked
package org.qrc4j;

import org.jspecify.annotations.NullMarked;
