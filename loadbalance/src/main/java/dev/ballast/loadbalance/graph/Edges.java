package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Internal;

/**
 * Compressed rows: the edges of vertex v are those from {@code offsets[v]} up to the next offset.
 * Nothing writes to the arrays, and they may be longer than the rows need.
 *
 * @param ends the vertex or ghost that each edge leads to
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Edges(int[] offsets, int[] ends) {}
