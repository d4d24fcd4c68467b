package dev.ballast.ordering.colour;

import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.loadbalance.twoway.Bisector;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Evens out the sizes of the colour classes, as Lu and others' shuffling does (2015). In each round
 * the classes pair off, and the larger gives to the smaller. All that a class gains come from one
 * other, so they cannot clash. A round takes one pass over the vertices.
 */
final class EvenClasses {
  private static final int MOST_ROUNDS = 256;
  private static final int NO_TAKER = -1;

  private final Conflicts conflicts;
  private final long[] keys;
  private final long[] sizes;
  private final Consumer<IntArrayList> publish;

  /** The class that each gives to in this round. */
  private final int[] takers;

  /**
   * Takes the size of each class, and a collective step that tells ghosts their vertices' new
   * colours.
   */
  EvenClasses(Conflicts conflicts, long[] keys, long[] sizes, Consumer<IntArrayList> publish) {
    this.conflicts = conflicts;
    this.keys = keys;
    this.sizes = sizes;
    this.publish = publish;
    takers = new int[sizes.length];
  }

  /** Collective. */
  void run() {
    for (int round = 0; round < MOST_ROUNDS && pairOff(round); round++) {
      IntArrayList movers =
          IntArrayList.toList(IntStream.range(0, conflicts.size).filter(this::canMove));
      drawLots(movers, round);
      // By luck too many may have been drawn, so that the pair would be less even than it is.
      long[] drawn = countByClass(movers);
      IntStream.range(0, sizes.length)
          .filter(giver -> drawn[giver] > 0 && drawn[giver] >= lead(giver))
          .forEach(giver -> drawn[giver] = 0);
      movers.removeIf((int vertex) -> drawn[conflicts.colours[vertex]] == 0);
      movers.forEach((int vertex) -> conflicts.paint(vertex, takers[conflicts.colours[vertex]]));
      publish.accept(movers);
      for (int giver = 0; giver < sizes.length; giver++) {
        if (drawn[giver] > 0) {
          sizes[giver] -= drawn[giver];
          sizes[takers[giver]] += drawn[giver];
        }
      }
    }
  }

  /**
   * Every other round pairs the largest with the smallest. The rest are by lot, so that a class
   * that cannot give to the smallest can give through others. Returns false if all are even.
   */
  private boolean pairOff(int round) {
    int[] order = Bisector.shuffled(sizes.length, new SplittableRandom(round));
    if (round % 2 == 0) {
      IntArrays.stableSort(order, (one, other) -> Long.compare(sizes[one], sizes[other]));
    }
    Arrays.fill(takers, NO_TAKER);
    for (int first = 0, last = order.length - 1; first < last; first++, last--) {
      int one = order[first];
      int other = order[last];
      if (Math.abs(sizes[one] - sizes[other]) > 1) {
        takers[sizes[one] > sizes[other] ? one : other] = sizes[one] > sizes[other] ? other : one;
      }
    }
    LongSummaryStatistics range = Arrays.stream(sizes).summaryStatistics();
    return sizes.length > 1 && range.getMax() - range.getMin() > 1;
  }

  private long lead(int giver) {
    return sizes[giver] - sizes[takers[giver]];
  }

  private boolean canMove(int vertex) {
    int taker = takers[conflicts.colours[vertex]];
    return taker != NO_TAKER && conflicts.isFree(vertex, taker);
  }

  /** Keeps about as many of each class as would even out its pair. */
  private void drawLots(IntArrayList movers, int round) {
    long[] able = countByClass(movers);
    movers.removeIf(
        (int vertex) -> {
          int giver = conflicts.colours[vertex];
          return Math.floorMod(Hashes.of(round, keys[vertex]), 2 * able[giver]) >= lead(giver);
        });
  }

  private long[] countByClass(IntArrayList vertices) {
    long[] counts = new long[sizes.length];
    vertices.forEach((int vertex) -> counts[conflicts.colours[vertex]]++);
    conflicts.halo.group().allReduce(Region.of(counts), Reduction.SUM);
    return counts;
  }
}
