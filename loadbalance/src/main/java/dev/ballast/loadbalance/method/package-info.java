/** Each method as a {@link dev.ballast.loadbalance.method.Partitioner}. */
@NullMarked
package dev.ballast.loadbalance.method;

import org.jspecify.annotations.NullMarked;
