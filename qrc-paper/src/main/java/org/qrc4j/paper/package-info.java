/// What every study of the paper has in common. The studies themselves are in `studies`.
@NullMarked
package org.qrc4j.paper;

import org.jspecify.annotations.NullMarked;
