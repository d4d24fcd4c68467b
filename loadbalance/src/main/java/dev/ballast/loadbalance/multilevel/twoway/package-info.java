/** Divides a small graph in two, or improves such a division, on one rank. */
@NullMarked
package dev.ballast.loadbalance.multilevel.twoway;

import org.jspecify.annotations.NullMarked;
