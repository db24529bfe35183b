/// Linear readouts of the features, and the metrics that score them.
@NullMarked
package org.qrc4j.readout;

import org.jspecify.annotations.NullMarked;
