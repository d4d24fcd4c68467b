/**
 * Internal: ranks on Open MPI and MPICH, called through {@code java.lang.foreign}.
 *
 * <p>Frames land in receives that are always posted. Bulk data follows on another tag, in chunks of
 * one size and with no header. A contiguous direct buffer goes to MPI as it lies. Anything else is
 * staged off the heap a chunk at a time, since the collector may move an array between the call
 * that starts a request and the one that ends it.
 */
@NullMarked
package dev.ballast.transport.mpi;

import org.jspecify.annotations.NullMarked;
