/**
 * A mesh spread over the ranks, with ghosts and fields, that a solver can be written on. Start at
 * {@link dev.ballast.mesh.distributed.DistributedMesh}.
 */
@NullMarked
package dev.ballast.mesh.distributed;

import org.jspecify.annotations.NullMarked;
