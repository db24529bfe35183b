/// Forecasts a user's own series with a reservoir, beside classical baselines.
@NullMarked
package org.qrc4j.forecast;

import org.jspecify.annotations.NullMarked;
