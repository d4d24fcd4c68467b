/**
 * Ranks on MPJ Express, in its multicore and cluster modes. A program started with {@link
 * dev.ballast.transport.Ranks#launch} needs nothing from here. One that calls MPJ Express itself
 * uses {@link dev.ballast.transport.mpj.MpjBridge}.
 *
 * <p>The adapter calls only {@code isend} and {@code irecv} of MPJ's device layer, with short
 * messages and a context of its own. That keeps it clear of MPJ's faults:
 *
 * <ul>
 *   <li>Some collectives ignore offsets, and {@code Split} fails on equal keys. None is called.
 *   <li>Clones may share a context with other communicators. None is made.
 *   <li>niodev can deadlock on long messages. None is longer than its eager limit.
 *   <li>The buffer pool never shrinks. The bytes on their way to each peer are bounded.
 *   <li>A message longer than its receive hangs. Every receive can hold the longest.
 * </ul>
 */
@NullMarked
package dev.ballast.transport.mpj;

import org.jspecify.annotations.NullMarked;
