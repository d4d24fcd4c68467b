/** What every method starts from: checked objects, exact weights, and look-ups by global id. */
@NullMarked
package dev.ballast.loadbalance.input;

import org.jspecify.annotations.NullMarked;
