/// What an experimenter would see in place of exact expectation values.
@NullMarked
package org.qrc4j.measurement;

import org.jspecify.annotations.NullMarked;
