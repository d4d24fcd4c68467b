/** Counts the entries of a Cholesky factor without forming it. */
@NullMarked
package dev.ballast.ordering.fill;

import org.jspecify.annotations.NullMarked;
