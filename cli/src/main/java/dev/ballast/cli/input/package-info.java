/**
 * A job's objects, whatever their format: spreading them, describing them and checking their moves.
 */
@NullMarked
package dev.ballast.cli.input;

import org.jspecify.annotations.NullMarked;
