/**
 * Partitioning by position. A method only says how to order the points of each cell (an {@code
 * Ordering}); the recursion and the search for cuts are shared.
 *
 * <p>Points never leave their rank. A cut is a prefix of the order (key, global id) and weights are
 * integers, so no result depends on where the points lie or in what order sums are taken.
 */
@NullMarked
package dev.ballast.loadbalance.geometric;

import org.jspecify.annotations.NullMarked;
