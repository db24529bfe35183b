/// Whole runs, from settings to a result folder with its report. Each command is one of these.
@NullMarked
package org.qrc4j.workflow;

import org.jspecify.annotations.NullMarked;
