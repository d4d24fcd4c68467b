/** Internal: the one engine under every exchange, and the collectives written on it. */
@NullMarked
package dev.ballast.transport.engine;

import org.jspecify.annotations.NullMarked;
