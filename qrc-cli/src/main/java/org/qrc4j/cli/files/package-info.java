/// The files that users give us and get back.
@NullMarked
package org.qrc4j.cli.files;

import org.jspecify.annotations.NullMarked;
