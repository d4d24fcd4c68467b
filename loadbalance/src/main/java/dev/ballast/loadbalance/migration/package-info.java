/** The kinds of data that travel with objects, each of which knows how to cross a plan. */
@NullMarked
package dev.ballast.loadbalance.migration;

import org.jspecify.annotations.NullMarked;
