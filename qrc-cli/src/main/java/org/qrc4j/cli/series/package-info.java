/// Reads a time series from a file as people keep it.
@NullMarked
package org.qrc4j.cli.series;

import org.jspecify.annotations.NullMarked;
