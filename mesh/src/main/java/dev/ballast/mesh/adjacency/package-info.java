/**
 * Finds which elements are neighbours, on whatever ranks they lie: across shared faces, periodic
 * sides and hanging nodes, between dimensions, and round nodes.
 */
@NullMarked
package dev.ballast.mesh.adjacency;

import org.jspecify.annotations.NullMarked;
