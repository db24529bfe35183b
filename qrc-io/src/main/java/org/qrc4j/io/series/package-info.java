/// The one reader of tables of numbers, the series that it gives, and the saved model that continues one.
@NullMarked
package org.qrc4j.io.series;

import org.jspecify.annotations.NullMarked;
