/// Experiments: described as values, expanded into independent jobs, and summarised.
@NullMarked
package org.qrc4j.experiment;

import org.jspecify.annotations.NullMarked;
