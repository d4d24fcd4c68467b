/** Gathers the coarsest graph, and gives it its first parts. */
@NullMarked
package dev.ballast.loadbalance.edgecut.initial;

import org.jspecify.annotations.NullMarked;
