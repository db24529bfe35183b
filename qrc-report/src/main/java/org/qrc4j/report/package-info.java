/// Reports as values, and their text, HTML, SVG and PDF.
@NullMarked
package org.qrc4j.report;

import org.jspecify.annotations.NullMarked;
