/// One class per study, each written on the public library alone.
@NullMarked
package org.qrc4j.paper.studies;

import org.jspecify.annotations.NullMarked;
