package dev.ballast.loadbalance.graph;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Tells the ghosts of a few vertices what has become of them, at a cost that follows those few and
 * not the whole halo.
 */
@Internal
public final class GhostUpdates {
  private final Group group;

  /** Compressed rows: for each vertex, the ranks that have a ghost of it, and its number there. */
  private final int[] firstCopy;

  private final int[] rankOfCopy;
  private final int[] ghostOfCopy;

  /** Takes news of a ghost. */
  @FunctionalInterface
  public interface Reader {
    void read(int ghost, int label, long value);
  }

  /** Collective. */
  public GhostUpdates(Halo halo) {
    group = halo.group();
    int size = halo.ownership().size();
    CommPlan plan = halo.owners().plan();
    int[] visited = halo.owners().visited();
    int[] ghosts = new int[visited.length];
    plan.doForward(IntStream.range(size, halo.span()).toArray(), 1, ghosts);
    int[] sources = plan.sources();
    firstCopy = new int[size + 1];
    rankOfCopy = new int[visited.length];
    ghostOfCopy = new int[visited.length];
    for (int vertex : visited) {
      firstCopy[vertex]++;
    }
    for (int vertex = 0; vertex < size; vertex++) {
      firstCopy[vertex + 1] += firstCopy[vertex];
    }
    for (int visit = 0; visit < visited.length; visit++) {
      int copy = --firstCopy[visited[visit]];
      rankOfCopy[copy] = sources[visit];
      ghostOfCopy[copy] = ghosts[visit];
    }
  }

  /** Collective: gives the reader a label and a value for each ghost of any rank's vertices. */
  public void publish(
      IntArrayList vertices, IntUnaryOperator label, IntToLongFunction value, Reader reader) {
    if (group.size() == 1) {
      return;
    }
    int[] ranks = new int[copiesOf(vertices)];
    long[] news = write(vertices, label, value, ranks);
    read(SparseAllToAll.deliver(group, news, 2, ranks), reader);
  }

  private int copiesOf(IntArrayList vertices) {
    int count = 0;
    for (int i = 0; i < vertices.size(); i++) {
      count += firstCopy[vertices.getInt(i) + 1] - firstCopy[vertices.getInt(i)];
    }
    return count;
  }

  /** Returns two longs for each copy, and fills in its rank. */
  private long[] write(
      IntArrayList vertices, IntUnaryOperator label, IntToLongFunction value, int[] ranks) {
    long[] news = new long[2 * ranks.length];
    for (int i = 0, at = 0; i < vertices.size(); i++) {
      int vertex = vertices.getInt(i);
      for (int copy = firstCopy[vertex]; copy < firstCopy[vertex + 1]; copy++, at++) {
        ranks[at] = rankOfCopy[copy];
        news[2 * at] = (long) label.applyAsInt(vertex) << Integer.SIZE | ghostOfCopy[copy];
        news[2 * at + 1] = value.applyAsLong(vertex);
      }
    }
    return news;
  }

  private static void read(long[] arrived, Reader reader) {
    for (int at = 0; at < arrived.length; at += 2) {
      reader.read((int) arrived[at], (int) (arrived[at] >> Integer.SIZE), arrived[at + 1]);
    }
  }
}
