/** Orders of one rank's objects that suit the cache. */
@NullMarked
package dev.ballast.ordering.local;

import org.jspecify.annotations.NullMarked;
