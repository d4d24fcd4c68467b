/**
 * Cuts a mesh into <em>pieces</em>, each with its own cells, layers of ghosts and a share of the
 * nodes. A rank may get any number of pieces, and a piece is the same at any rank count.
 */
@NullMarked
package dev.ballast.mesh.overlap;

import org.jspecify.annotations.NullMarked;
