/// Intervals and tests for paired per-seed differences.
@NullMarked
package org.qrc4j.statistics;

import org.jspecify.annotations.NullMarked;
