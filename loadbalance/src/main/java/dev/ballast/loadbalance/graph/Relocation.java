package dev.ballast.loadbalance.graph;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a graph in which neighbours share a rank and lie close in memory, and the way between
 * the two. It pays where the given order is nearly random, as in most mesh files: every later pass
 * then stays in the cache, and talks to few ranks.
 */
@Internal
public final class Relocation implements AutoCloseable {
  /** The vertices whose rows travel at once, which bounds the buffers. */
  private static final int BATCH = 1 << 16;

  private final Group group;
  private final int[] ranks;
  private final CommPlan plan;

  /** The new number of each vertex that has arrived. */
  private final int[] numbers;

  private final DistributedGraph graph;
  private final EdgeWeights edgeWeights;

  /** Collective: returns null if there is no better {@link CellLayout}. */
  public static @Nullable Relocation ifWorthwhile(DistributedGraph graph, EdgeWeights weights) {
    return ifWorthwhileFor(graph, graph, weights);
  }

  /** Collective: the same, but another graph of the same vertices decides the layout. */
  public static @Nullable Relocation ifWorthwhileFor(
      DistributedGraph guide, DistributedGraph graph, EdgeWeights weights) {
    CellLayout layout = CellLayout.ifBetter(guide);
    return layout == null ? null : new Relocation(graph, weights, layout.cells(), layout.ranks());
  }

  private Relocation(DistributedGraph old, EdgeWeights weights, int[] cells, int[] ranks) {
    group = old.group();
    this.ranks = ranks;
    plan = CommPlan.create(group, ranks);
    numbers = numberByCell(ArrayKind.INTS.forward(group, plan, cells, 1));
    Ownership ownership = Ownership.strided(group, numbers.length);
    long[] addresses = group.agree(() -> new long[old.halo().span()]);
    plan.doReverse(Region.of(numbers), 1, Region.of(cells).slice(0, old.size()));
    for (int vertex = 0; vertex < old.size(); vertex++) {
      addresses[vertex] = ownership.address(ranks[vertex], cells[vertex]);
      cells[vertex] = old.degree(vertex);
    }
    old.halo().update(addresses);

    int[] degrees = ArrayKind.INTS.forward(group, plan, cells, 1);
    RowReceiver rows = group.agree(() -> new RowReceiver(ownership, degrees, weights));
    for (long first = 0, most = group.allReduce(old.size(), Reduction.MAX);
        first < most;
        first += BATCH) {
      Parcels parcels = new Parcels();
      long[][] messages =
          pack(
              old,
              weights,
              addresses,
              (int) Math.min(first, old.size()),
              (int) Math.min(first + BATCH, old.size()),
              parcels);
      for (long[] message : group.sparse().allToAll(parcels.ranks(), messages).messages()) {
        rows.unpack(message);
      }
    }
    graph = rows.finish();
    edgeWeights = weights.isUniform() ? weights : EdgeWeights.of(rows.weights);
  }

  private static int[] numberByCell(int[] cells) {
    Census census = Census.of(cells, cells.length);
    int[] next = census.counts();
    for (int kind = 1; kind < next.length; kind++) {
      next[kind] += next[kind - 1];
    }
    for (int vertex = cells.length - 1; vertex >= 0; vertex--) {
      cells[vertex] = --next[census.kinds()[vertex]];
    }
    return cells;
  }

  /** A row travels as its new address, its ends' addresses, and then any weights. */
  private long[][] pack(
      DistributedGraph old,
      EdgeWeights weights,
      long[] addresses,
      int first,
      int last,
      Parcels parcels) {
    int[] parcelOf = new int[last - first];
    for (int vertex = first; vertex < last; vertex++) {
      parcelOf[vertex - first] =
          parcels.reserve(ranks[vertex], 1 + (weights.isUniform() ? 1 : 2) * old.degree(vertex));
    }
    long[][] messages = parcels.allocate();
    int[] written = new int[messages.length];
    int[] ends = old.ends();
    for (int vertex = first; vertex < last; vertex++) {
      long[] message = messages[parcelOf[vertex - first]];
      int at = written[parcelOf[vertex - first]];
      int start = old.offsets()[vertex];
      int degree = old.degree(vertex);
      message[at++] = addresses[vertex];
      for (int edge = start; edge < start + degree; edge++) {
        message[at++] = addresses[ends[edge]];
      }
      if (!weights.isUniform()) {
        System.arraycopy(weights.each(), start, message, at, degree);
        at += degree;
      }
      written[parcelOf[vertex - first]] = at;
    }
    return messages;
  }

  /** Files the rows as they come. An end on another rank gets its number once all are known. */
  private final class RowReceiver {
    private final Ownership ownership;
    private final int[] offsets;
    private final int[] ends;
    private final long[] weights;
    private final IntArrayList leaving = new IntArrayList();
    private final LongArrayList reached = new LongArrayList();

    RowReceiver(Ownership ownership, int[] degrees, EdgeWeights given) {
      this.ownership = ownership;
      offsets = new int[numbers.length + 1];
      for (int arrival = 0; arrival < numbers.length; arrival++) {
        offsets[numbers[arrival] + 1] = degrees[arrival];
      }
      for (int vertex = 0; vertex < numbers.length; vertex++) {
        offsets[vertex + 1] = Math.addExact(offsets[vertex + 1], offsets[vertex]);
      }
      ends = new int[offsets[numbers.length]];
      weights = new long[given.isUniform() ? 0 : ends.length];
    }

    void unpack(long[] message) {
      for (int at = 0; at < message.length; ) {
        int vertex = ownership.vertex(message[at++]);
        for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; edge++) {
          long address = message[at++];
          ends[edge] = ownership.vertex(address);
          if (!ownership.owns(address)) {
            leaving.add(edge);
            reached.add(address);
          }
        }
        if (weights.length > 0) {
          int degree = offsets[vertex + 1] - offsets[vertex];
          System.arraycopy(message, at, weights, offsets[vertex], degree);
          at += degree;
        }
      }
    }

    DistributedGraph finish() {
      int[] ghosts = new int[reached.size()];
      Halo halo = Halo.reaching(ownership, reached.toLongArray(), ghosts);
      for (int i = 0; i < ghosts.length; i++) {
        ends[leaving.getInt(i)] = ghosts[i];
      }
      return new DistributedGraph(halo, offsets, ends);
    }
  }

  public DistributedGraph graph() {
    return graph;
  }

  public EdgeWeights edgeWeights() {
    return edgeWeights;
  }

  /** Collective: returns the values of the copy's vertices, given those of the old ones. */
  public long[] carry(long[] values) {
    long[] arrived = ArrayKind.LONGS.forward(group, plan, values, 1);
    long[] placed = new long[arrived.length];
    for (int arrival = 0; arrival < arrived.length; arrival++) {
      placed[numbers[arrival]] = arrived[arrival];
    }
    return placed;
  }

  /** Collective: returns the address of each old vertex's copy. */
  public long[] addresses() {
    int[] places = ArrayKind.INTS.reverse(group, plan, numbers, 1);
    long[] addresses = new long[places.length];
    Arrays.setAll(
        addresses, vertex -> graph.halo().ownership().address(ranks[vertex], places[vertex]));
    return addresses;
  }

  /** Collective: returns the labels of the old vertices, given those of the copy's. */
  public int[] bringBack(int[] labels) {
    return ArrayKind.INTS.reverse(group, plan, ArrayKind.INTS.select(labels, numbers, 1), 1);
  }

  /** Collective: the same, for longs. */
  public long[] bringBack(long[] labels) {
    return ArrayKind.LONGS.reverse(group, plan, ArrayKind.LONGS.select(labels, numbers, 1), 1);
  }

  @Override
  public void close() {
    plan.close();
    graph.halo().close();
  }
}
