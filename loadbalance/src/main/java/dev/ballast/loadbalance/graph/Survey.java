package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Reduction;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * What one pass over neighbour lists tells, while no edge travels.
 *
 * @param loops this rank's entries that lead back to their own vertex
 * @param symmetric whether every entry, on all ranks, has its mirror image
 */
record Survey(int loops, boolean symmetric) {
  /**
   * Collective: each entry adds its hash to a sum and takes away its mirror image's. Lists that are
   * not symmetric leave 0 about one time in 2^64.
   */
  static Survey of(Neighbourhood graph) {
    Halo halo = graph.halo();
    int[] offsets = graph.edges().offsets();
    int[] ends = graph.edges().ends();
    int size = halo.ownership().size();
    int loops = 0;
    long sum = 0;
    for (int vertex = 0; vertex < size; vertex++) {
      long from = halo.address(vertex);
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        long to = halo.address(ends[edge]);
        long salt = HashCommon.murmurHash3(Double.doubleToRawLongBits(graph.weight(edge)));
        sum += hash(from, to, salt) - hash(to, from, salt);
        loops += from == to ? 1 : 0;
      }
    }
    return new Survey(loops, halo.group().allReduce(sum, Reduction.SUM) == 0);
  }

  private static long hash(long from, long to, long salt) {
    return HashCommon.murmurHash3(from * 0x9e3779b97f4a7c15L + to + salt);
  }
}
