/**
 * A rank's share of an unstructured mesh ({@link dev.ballast.mesh.Mesh}), and which of the elements
 * are neighbours ({@link dev.ballast.mesh.DualGraph}).
 */
@NullMarked
package dev.ballast.mesh;

import org.jspecify.annotations.NullMarked;
