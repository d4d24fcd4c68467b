/**
 * Colouring and ordering of the graph in a {@link dev.ballast.loadbalance.Workload}: a {@link
 * dev.ballast.ordering.Colourer}, {@link dev.ballast.ordering.NestedDissection}, and each {@link
 * dev.ballast.ordering.LocalOrder}.
 */
@NullMarked
package dev.ballast.ordering;

import org.jspecify.annotations.NullMarked;
