/**
 * Draws a picture of a partition. It lies here so that the library needs no {@code java.desktop}.
 */
@NullMarked
package dev.ballast.cli.view;

import org.jspecify.annotations.NullMarked;
