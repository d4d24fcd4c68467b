/** The multilevel graph method: coarsen, partition the coarsest graph, refine on the way back. */
@NullMarked
package dev.ballast.loadbalance.multilevel;

import org.jspecify.annotations.NullMarked;
