/** The methods that need only ids: BLOCK, CYCLIC and RANDOM. */
@NullMarked
package dev.ballast.loadbalance.simple;

import org.jspecify.annotations.NullMarked;
