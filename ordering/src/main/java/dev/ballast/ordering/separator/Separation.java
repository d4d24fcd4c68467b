package dev.ballast.ordering.separator;

import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.LongFunction;

/** A graph's vertices on two sides, 0 and 1, with no edge between those, and in the separator. */
@Internal
public final class Separation {
  public static final byte SEPARATOR = 2;

  /**
   * Given as a vertex's weight, it keeps that vertex on its side. No sum of true weights comes near
   * it.
   */
  public static final long FIXED = 1L << 42;

  /** The most that a side may have of the whole weight. */
  static final double HEAVIEST_SIDE = 0.7;

  /** A separator is worth 1 + this times the squared imbalance. */
  private static final double IMBALANCE_COST = 0.7;

  final LocalGraph graph;
  final byte[] sides;

  /** The weight of each side, and then of the separator. */
  final long[] loads;

  final long limit;

  /** The separator's vertices. */
  final IntArrayList members = new IntArrayList();

  /** Takes the loads of a whole graph, of which this one may be just a band. */
  public Separation(LocalGraph graph, byte[] sides, long[] loads) {
    this.graph = graph;
    this.sides = sides;
    this.loads = loads;
    limit = (long) (HEAVIEST_SIDE * (double) (loads[0] + loads[1] + loads[SEPARATOR]));
    for (int vertex = 0; vertex < sides.length; vertex++) {
      if (sides[vertex] == SEPARATOR) {
        members.add(vertex);
      }
    }
  }

  /** Returns the cheapest of so many attempts, each of which gets a seed of its own. */
  static Separation bestOf(int tries, long seed, LongFunction<Separation> attempt) {
    Separation best = attempt.apply(Hashes.of(seed, 1));
    for (int i = 2; i <= tries; i++) {
      Separation next = attempt.apply(Hashes.of(seed, i));
      best = next.cost() < best.cost() ? next : best;
    }
    return best;
  }

  public int side(int vertex) {
    return sides[vertex];
  }

  public byte[] sides() {
    return sides;
  }

  /** Leaves the list of members to the caller. */
  void put(int vertex, int side) {
    loads[sides[vertex]] -= graph.weights()[vertex];
    loads[side] += graph.weights()[vertex];
    sides[vertex] = (byte) side;
  }

  double cost() {
    return cost(loads);
  }

  /**
   * The work of factorising grows with the cube of the separator, and with the square of the
   * imbalance (Ashcraft and Liu, 1998). Anything within the limit is cheaper than anything beyond
   * it.
   */
  double cost(long[] of) {
    double total = (double) (of[0] + of[1] + of[SEPARATOR]);
    long excess = Math.max(of[0], of[1]) - limit;
    double imbalance = (double) (of[0] - of[1]) / Math.max(1.0, (double) (of[0] + of[1]));
    return excess > 0
        ? (2 + IMBALANCE_COST) * total + (double) excess
        : (double) of[SEPARATOR] * (1 + IMBALANCE_COST * imbalance * imbalance);
  }
}
