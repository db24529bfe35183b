/// What is simulated. A [org.qrc4j.model.Reservoir], a [org.qrc4j.model.Design] and a seed give a
/// [org.qrc4j.model.Model].
@NullMarked
package org.qrc4j.model;

import org.jspecify.annotations.NullMarked;
