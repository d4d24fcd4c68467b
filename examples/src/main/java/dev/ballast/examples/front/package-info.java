/**
 * An adaptive simulation that keeps itself balanced, to copy as the start of an application. Read
 * {@link dev.ballast.examples.front.MovingFront} first: it takes the steps.
 */
@NullMarked
package dev.ballast.examples.front;

import org.jspecify.annotations.NullMarked;
