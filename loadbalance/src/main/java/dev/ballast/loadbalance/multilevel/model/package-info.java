/** What every phase works on: a weighted graph, and the loads that its parts may have. */
@NullMarked
package dev.ballast.loadbalance.multilevel.model;

import org.jspecify.annotations.NullMarked;
