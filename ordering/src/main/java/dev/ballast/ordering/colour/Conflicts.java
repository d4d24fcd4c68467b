package dev.ballast.ordering.colour;

import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Which vertices must not share a colour, and the colours so far. Vertices are numbered as in the
 * halo, which holds all that conflict with this rank's own.
 */
@Internal
public abstract sealed class Conflicts implements AutoCloseable
    permits EdgeConflicts, NetConflicts {
  static final int NO_COLOUR = -1;
  static final long ALL_LOW = -1;

  final Halo halo;

  /** The vertices on this rank. */
  final int size;

  /** Of the vertices and ghosts. */
  final int[] colours;

  /** Collective. */
  Conflicts(Halo halo) {
    this.halo = halo;
    size = halo.ownership().size();
    colours = halo.group().agree(() -> new int[halo.span()]);
  }

  /** Who waits for whom. */
  interface Turns {
    /** Returns how often each own vertex has yet to be released. */
    int[] waits();

    /**
     * Notes that a vertex or a ghost has its colour, and adds the own vertices that now wait no
     * more.
     */
    void release(int vertex, IntArrayList ready);
  }

  /** Returns a set of the first 64 colours, which are <em>low</em>: just this one, or else none. */
  static long bit(int colour) {
    return colour >>> 6 == 0 ? 1L << colour : 0;
  }

  /** Returns how many conflicts an own vertex has, with any repeats. */
  abstract long degree(int vertex);

  /** Returns a number of colours that this rank's vertices surely need. */
  abstract int fewestColours();

  /**
   * Makes each vertex wait for those in conflict with it that come earlier in an order of all
   * vertices and ghosts.
   */
  abstract Turns inTurn(int[] order);

  /**
   * Returns the least colour that nothing in conflict with an own vertex has. That vertex has none
   * yet.
   */
  abstract int leastFree(int vertex);

  /** Tells whether an own vertex could change to another colour. */
  abstract boolean isFree(int vertex, int colour);

  /** Gives a vertex or a ghost a colour, in place of any that it has. */
  void paint(int vertex, int colour) {
    colours[vertex] = colour;
  }

  /** Takes all colours away. */
  void clear() {
    Arrays.fill(colours, NO_COLOUR);
  }

  /** Tells whether any conflict that this rank sees has one colour at both ends. */
  abstract boolean clashesIn(int[] ofVerticesAndGhosts);

  /** Collective: tells whether every vertex has a colour, and no two in conflict have the same. */
  public final boolean allow(int[] ownColours) {
    int[] all = halo.extend(ownColours);
    boolean faulty =
        halo.group()
            .agree(
                () -> Arrays.stream(ownColours).anyMatch(colour -> colour < 0) || clashesIn(all));
    return halo.group().allReduce(faulty ? 1 : 0, Reduction.MAX) == 0;
  }

  @Override
  public final void close() {
    halo.close();
  }
}
