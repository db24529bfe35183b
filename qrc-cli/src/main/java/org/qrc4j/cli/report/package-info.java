/// Results as people read them: tables, figures and the page that holds both.
@NullMarked
package org.qrc4j.cli.report;

import org.jspecify.annotations.NullMarked;
