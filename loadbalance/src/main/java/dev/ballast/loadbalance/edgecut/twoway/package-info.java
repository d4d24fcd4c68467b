/** Divides a small graph in two, or improves such a division, on one rank. */
@NullMarked
package dev.ballast.loadbalance.edgecut.twoway;

import org.jspecify.annotations.NullMarked;
