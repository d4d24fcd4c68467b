/** Balances the parts of a distributed graph and lowers their cost. */
@NullMarked
package dev.ballast.loadbalance.edgecut.refinement;

import org.jspecify.annotations.NullMarked;
