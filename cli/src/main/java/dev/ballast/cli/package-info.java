/** The {@code ballast} command. Nothing here is API. */
@NullMarked
package dev.ballast.cli;

import org.jspecify.annotations.NullMarked;
