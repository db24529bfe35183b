/// Runs jobs on Apache Spark.
@NullMarked
package org.qrc4j.spark;

import org.jspecify.annotations.NullMarked;
