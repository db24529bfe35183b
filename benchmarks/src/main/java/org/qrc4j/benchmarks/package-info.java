/// Measurements of speed. `docs/performance.md` says how to run them.
@NullMarked
package org.qrc4j.benchmarks;

import org.jspecify.annotations.NullMarked;
