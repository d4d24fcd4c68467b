/** A graph spread over the ranks, with ghosts, and the means to talk along its edges. */
@NullMarked
package dev.ballast.loadbalance.graph;

import org.jspecify.annotations.NullMarked;
