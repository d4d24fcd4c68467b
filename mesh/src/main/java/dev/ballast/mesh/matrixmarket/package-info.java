/** Reads the pattern of a Matrix Market file. */
@NullMarked
package dev.ballast.mesh.matrixmarket;

import org.jspecify.annotations.NullMarked;
