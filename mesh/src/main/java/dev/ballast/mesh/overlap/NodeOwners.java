package dev.ballast.mesh.overlap;

import dev.ballast.mesh.table.Rendezvous;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Gives each node to one of the pieces whose own cells use it, so that their counts are even.
 *
 * <p>It is an auction in the manner of Bertsekas ("The auction algorithm", 1988): a contested node
 * goes to the piece whose price, plus a lot drawn from the node's id, is least, and a piece that
 * gets too many raises its price. A round reads the contested nodes and sums a number for each
 * piece.
 */
final class NodeOwners {
  private static final int ROUNDS = 32;

  /** The steps of the prices have halved after this many rounds, which stills any swinging. */
  private static final double HALF_LIFE = 16;

  private final Group group;
  private final Rendezvous homes;
  private final Buckets claims;
  private final int[] pieces;
  private final int[] contested;
  private final int[] owners;

  /**
   * Takes for each visitor its piece, and its slot if that piece's own cells use it, or else -1.
   */
  NodeOwners(Group group, Rendezvous homes, int[] pieces, int[] claimedSlots) {
    this.group = group;
    this.homes = homes;
    this.pieces = pieces;
    claims = Buckets.byKey(claimedSlots, homes.slotCount());
    contested = IntStream.range(0, claims.count()).filter(slot -> claims.size(slot) > 1).toArray();
    owners =
        IntStream.range(0, claims.count())
            .map(slot -> pieces[claims.value(claims.start(slot))])
            .toArray();
  }

  /** Collective: returns the owner of each slot. */
  int[] choose(int pieceCount) {
    long[] settled = new long[pieceCount];
    long[] stakes = new long[pieceCount];
    for (int slot = 0; slot < claims.count(); slot++) {
      for (int at = claims.start(slot); at < claims.end(slot); at++) {
        (claims.size(slot) > 1 ? stakes : settled)[pieces[claims.value(at)]]++;
      }
    }
    group.allReduce(Region.of(stakes), Reduction.SUM);
    double[] prices = new double[pieceCount];
    double[] bestPrices = prices.clone();
    double leastSquares = Double.POSITIVE_INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
      long[] counts = settled.clone();
      award(prices);
      Arrays.stream(contested).forEach(slot -> counts[owners[slot]]++);
      group.allReduce(Region.of(counts), Reduction.SUM);
      double squares =
          Arrays.stream(counts).mapToDouble(count -> (double) count * (double) count).sum();
      if (squares < leastSquares) {
        leastSquares = squares;
        bestPrices = prices.clone();
      }
      double mean = Arrays.stream(counts).filter(count -> count > 0).average().orElse(0);
      for (int piece = 0; piece < pieceCount; piece++) {
        double excess = ((double) counts[piece] - mean) / (double) Math.max(stakes[piece], 1);
        prices[piece] += excess / (1 + round / HALF_LIFE);
      }
    }
    award(bestPrices);
    return owners;
  }

  private void award(double[] prices) {
    for (int slot : contested) {
      long hash = HashCommon.murmurHash3(homes.arrivedIds()[claims.value(claims.start(slot))]);
      double least = Double.POSITIVE_INFINITY;
      for (int at = claims.start(slot); at < claims.end(slot); at++) {
        int piece = pieces[claims.value(at)];
        double bid =
            prices[piece] + 0x1p-53 * (double) (HashCommon.murmurHash3(hash + piece) >>> 11);
        if (bid < least || (bid == least && piece < owners[slot])) {
          least = bid;
          owners[slot] = piece;
        }
      }
    }
  }
}
