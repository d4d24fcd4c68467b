/**
 * A rank's share of an unstructured mesh ({@link dev.ballast.mesh.Mesh}), and which of the elements
 * are neighbours ({@link dev.ballast.mesh.DualGraph}); or its share of a graph or of points ({@link
 * dev.ballast.mesh.ObjectSet}). A solver that needs ghosts and fields starts from {@link
 * dev.ballast.mesh.distributed.DistributedMesh}.
 */
@NullMarked
package dev.ballast.mesh;

import org.jspecify.annotations.NullMarked;
