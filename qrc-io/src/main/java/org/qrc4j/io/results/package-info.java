/// A result folder: its settings, its journal of finished jobs, and its tables.
@NullMarked
package org.qrc4j.io.results;

import org.jspecify.annotations.NullMarked;
