/** Internal: what it takes to move little when objects have parts already. */
@NullMarked
package dev.ballast.loadbalance.rebalance;

import org.jspecify.annotations.NullMarked;
