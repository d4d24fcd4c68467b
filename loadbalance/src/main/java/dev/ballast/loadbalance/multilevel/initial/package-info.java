/** Gathers the coarsest graph, and gives it its first parts. */
@NullMarked
package dev.ballast.loadbalance.multilevel.initial;

import org.jspecify.annotations.NullMarked;
