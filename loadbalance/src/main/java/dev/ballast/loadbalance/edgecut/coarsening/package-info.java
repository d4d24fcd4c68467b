/** Shrinks a graph, level by level, by merging pairs of vertices. */
@NullMarked
package dev.ballast.loadbalance.edgecut.coarsening;

import org.jspecify.annotations.NullMarked;
