/** The graph method: multilevel partitioning for a small edge cut. */
@NullMarked
package dev.ballast.loadbalance.edgecut;

import org.jspecify.annotations.NullMarked;
