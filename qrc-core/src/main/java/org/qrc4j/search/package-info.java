/// Searches that follow the paper's step for step, which general optimisers do not.
@NullMarked
package org.qrc4j.search;

import org.jspecify.annotations.NullMarked;
