/** Vertex separators of a graph that is all on one rank. */
@NullMarked
package dev.ballast.ordering.separator;

import org.jspecify.annotations.NullMarked;
