package dev.ballast.loadbalance.graph;

import static it.unimi.dsi.fastutil.HashCommon.murmurHash3;

import dev.ballast.loadbalance.input.Input;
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
   * Collective: with two hashes f and g, an entry from a to b adds f(a) g(b) - g(a) f(b) to a sum,
   * which its mirror image cancels. Lists that are not symmetric leave 0 about one time in 2^60.
   */
  static Survey of(Input input) {
    // Ids are read in order, where a ghost's address would be a cache miss.
    long[] ids = input.local().ids();
    int[] offsets = input.local().offsets();
    long[] named = input.local().neighbourIds();
    double[] weights = input.local().edgeWeights();
    int loops = 0;
    long sum = 0;
    for (int object = 0; object < ids.length; object++) {
      long from = murmurHash3(ids[object]);
      long firsts = 0;
      long seconds = 0;
      for (int entry = offsets[object]; entry < offsets[object + 1]; entry++) {
        long to = murmurHash3(named[entry]);
        long salt =
            weights.length == 0
                ? 1
                : murmurHash3(Double.doubleToRawLongBits(Math.abs(weights[entry]))) | 1;
        firsts += salt * (to | 1);
        seconds += salt * second(to);
        loops += from == to ? 1 : 0;
      }
      sum += (from | 1) * seconds - second(from) * firsts;
    }
    return new Survey(loops, input.comm().allReduce(sum, Reduction.SUM) == 0);
  }

  private static long second(long hash) {
    return HashCommon.mix(hash + 1);
  }
}
