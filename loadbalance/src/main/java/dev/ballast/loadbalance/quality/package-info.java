/** Measures of a partition, computed in parallel. */
@NullMarked
package dev.ballast.loadbalance.quality;

import org.jspecify.annotations.NullMarked;
