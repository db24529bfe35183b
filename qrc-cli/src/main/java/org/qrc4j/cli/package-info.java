/// The options of each command, and the progress bar.
@NullMarked
package org.qrc4j.cli;

import org.jspecify.annotations.NullMarked;
