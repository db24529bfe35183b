/// The classical structure of a series: its seasons, and a seasonal ARIMA model that is fitted to them.
@NullMarked
package org.qrc4j.seasonal;

import org.jspecify.annotations.NullMarked;
