/// The authors' own numerical methods, which only the studies need.
@NullMarked
package org.qrc4j.paper.methods;

import org.jspecify.annotations.NullMarked;
