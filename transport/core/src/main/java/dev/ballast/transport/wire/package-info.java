/**
 * Internal: ranks that share no memory. Matching, flow control, failures and deadlocks are handled
 * here, once, so that an adapter has only to be a {@link dev.ballast.transport.wire.Link}.
 *
 * <p>A short message travels with its header, and is kept by the receiver until it is wanted. A
 * long one is offered first, and its data follows once a receive of the same type and length has
 * accepted it. The library underneath therefore never sees lengths that disagree.
 */
@NullMarked
package dev.ballast.transport.wire;

import org.jspecify.annotations.NullMarked;
