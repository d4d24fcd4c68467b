/** Greedy colouring in rounds, recolouring, and classes of even size. */
@NullMarked
package dev.ballast.ordering.colour;

import org.jspecify.annotations.NullMarked;
