/**
 * Writes a mesh as a file for each part, with ghosts and exchange lists, for solvers in any
 * language.
 */
@NullMarked
package dev.ballast.mesh.split;

import org.jspecify.annotations.NullMarked;
