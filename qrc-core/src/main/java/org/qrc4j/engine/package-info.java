/// Running one model. [org.qrc4j.engine.Simulator] is the way in, and picks the cheapest back end.
@NullMarked
package org.qrc4j.engine;

import org.jspecify.annotations.NullMarked;
