/** Internal: what the directory and the balancer share in their handling of global ids. */
@NullMarked
package dev.ballast.plan.ids;

import org.jspecify.annotations.NullMarked;
