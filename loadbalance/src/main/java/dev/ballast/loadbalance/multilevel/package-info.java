/** What multilevel partitioners share, whatever they minimise. Nothing here knows of edges. */
@NullMarked
package dev.ballast.loadbalance.multilevel;

import org.jspecify.annotations.NullMarked;
