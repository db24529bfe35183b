/// The one translation between descriptions and tables of settings, which TOML and JSON only spell.
@NullMarked
package org.qrc4j.io.codec;

import org.jspecify.annotations.NullMarked;
