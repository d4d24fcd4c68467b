/** Saves a mesh and its fields from all ranks, and reads them back at any rank count. */
@NullMarked
package dev.ballast.mesh.checkpoint;

import org.jspecify.annotations.NullMarked;
