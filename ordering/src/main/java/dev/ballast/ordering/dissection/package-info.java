/** Nested dissection: large pieces by all ranks together, and small ones by one rank each. */
@NullMarked
package dev.ballast.ordering.dissection;

import org.jspecify.annotations.NullMarked;
