/** What every phase works on: a weighted graph, and the loads that its parts may have. */
@NullMarked
package dev.ballast.loadbalance.edgecut.model;

import org.jspecify.annotations.NullMarked;
