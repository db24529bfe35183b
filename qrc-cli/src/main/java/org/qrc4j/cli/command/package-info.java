/// The `qrc` command.
@NullMarked
package org.qrc4j.cli.command;

import org.jspecify.annotations.NullMarked;
