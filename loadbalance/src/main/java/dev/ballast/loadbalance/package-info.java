/**
 * Load balancing: describe a {@link dev.ballast.loadbalance.Workload}, hand it to a {@link
 * dev.ballast.loadbalance.Balancer}, and migrate by the {@link dev.ballast.loadbalance.Partition}.
 */
@NullMarked
package dev.ballast.loadbalance;

import org.jspecify.annotations.NullMarked;
