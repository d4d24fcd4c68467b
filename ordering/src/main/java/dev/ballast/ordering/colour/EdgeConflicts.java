package dev.ballast.ordering.colour;

import dev.ballast.loadbalance.graph.DistributedGraph;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/** Neighbours must differ. Each step takes time in the edges of its vertex. */
@Internal
public final class EdgeConflicts extends Conflicts {
  private final int[] offsets;
  private final int[] ends;
  private final BitSet taken = new BitSet();

  /** Collective: takes over the graph's halo. */
  public EdgeConflicts(DistributedGraph graph) {
    super(graph.halo());
    offsets = graph.offsets();
    ends = graph.ends();
  }

  @Override
  long degree(int vertex) {
    return (long) offsets[vertex + 1] - offsets[vertex];
  }

  @Override
  int fewestColours() {
    return offsets[size] > 0 ? 2 : 1;
  }

  @Override
  Turns inTurn(int[] order) {
    int[] turns = new int[order.length];
    for (int turn = 0; turn < order.length; turn++) {
      turns[order[turn]] = turn;
    }
    int[] waits = new int[size];
    int[] earlierEnds = new int[offsets[size]];
    for (int vertex = 0; vertex < size; vertex++) {
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        // All ones if the other end comes later, which is a coin toss.
        int later = (turns[vertex] - turns[ends[edge]]) >> 31;
        earlierEnds[edge] = ends[edge] | later;
        waits[vertex] += 1 + later;
      }
    }
    return new Waiting(waits, Buckets.transposing(offsets, earlierEnds, size, order.length));
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Waiting(int[] waits, Buckets waiters) implements Turns {
    @Override
    public void release(int vertex, IntArrayList ready) {
      for (int at = waiters.start(vertex); at < waiters.end(vertex); at++) {
        if (--waits[waiters.value(at)] == 0) {
          ready.add(waiters.value(at));
        }
      }
    }
  }

  @Override
  int leastFree(int vertex) {
    long low = 0;
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
      low |= bit(colours[ends[edge]]);
    }
    if (low != ALL_LOW) {
      return Long.numberOfTrailingZeros(~low);
    }
    taken.clear();
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
      taken.set(Math.max(0, colours[ends[edge]]));
    }
    return taken.nextClearBit(Long.SIZE);
  }

  @Override
  boolean isFree(int vertex, int colour) {
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
      if (colours[ends[edge]] == colour) {
        return false;
      }
    }
    return true;
  }

  @Override
  boolean clashesIn(int[] given) {
    for (int vertex = 0; vertex < size; vertex++) {
      for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
        if (given[ends[edge]] == given[vertex]) {
          return true;
        }
      }
    }
    return false;
  }
}
