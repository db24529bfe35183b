/// Benchmark tasks: their inputs, their targets and their scores.
@NullMarked
package org.qrc4j.task;

import org.jspecify.annotations.NullMarked;
