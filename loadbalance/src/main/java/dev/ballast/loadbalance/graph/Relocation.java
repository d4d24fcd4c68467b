package dev.ballast.loadbalance.graph;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a graph in which neighbours share a rank and lie close in memory, and the way between
 * the two. It pays where the given order is nearly random, as in most mesh files: every later pass
 * then stays in the cache, and talks to few ranks.
 */
@Internal
public final class Relocation implements AutoCloseable {
  /** A smaller graph fits in the cache, and is done before a move could pay. */
  private static final long LEAST_VERTICES = 1 << 15;

  /** A cell's arrays fit in the second cache. */
  private static final int LARGEST_CELL = 1 << 13;

  /** Enough that the ranks end with even shares, and no more, since every cell adds a surface. */
  private static final int LEAST_CELLS_A_RANK = 4;

  private static final int SMALLEST_CELL = 64;

  /** An edge is far if it leaves its rank, or spans more vertices than this. */
  private static final int NEAR = 1 << 14;

  /** With fewer than this share of its edges far, a graph is well placed. */
  private static final double FEW_FAR = 0.25;

  private static final int SAMPLED_VERTICES = 2048;

  /** The vertices whose rows travel at once, which bounds the buffers. */
  private static final int BATCH = 1 << 16;

  private final Group group;
  private final int[] ranks;
  private final CommPlan plan;

  /** The new number of each vertex that has arrived. */
  private final int[] numbers;

  private final DistributedGraph graph;
  private final EdgeWeights edgeWeights;

  /**
   * Collective: returns null if the graph is well placed, or has no better placement that is quick
   * to find.
   */
  public static @Nullable Relocation ifWorthwhile(DistributedGraph graph, EdgeWeights weights) {
    long total = graph.halo().ownership().total();
    if (total < LEAST_VERTICES) {
      return null;
    }
    int size = graph.size();
    double far =
        sample(
            graph,
            (vertex, end) -> true,
            (vertex, end) -> end >= size || Math.abs(end - vertex) > NEAR);
    if (far <= FEW_FAR) {
      return null;
    }
    long each = total / ((long) LEAST_CELLS_A_RANK * graph.group().size());
    int[] cells =
        VoronoiCells.of(graph, (int) Math.max(SMALLEST_CELL, Math.min(LARGEST_CELL, each)));
    if (sample(
            graph,
            (vertex, end) -> end < size,
            (vertex, end) -> cells[vertex] != cells[end] || cells[vertex] == VoronoiCells.NO_CELL)
        >= far) {
      return null;
    }
    int[] ranks = deal(graph.group(), cells, size);
    return new Relocation(graph, weights, cells, ranks);
  }

  /** Collective: returns the rank of each vertex's cell. A vertex in none stays. */
  private static int[] deal(Group group, int[] cells, int size) {
    Census census = Census.of(cells, size);
    Long2IntOpenHashMap sizes = new Long2IntOpenHashMap();
    for (int kind = 0; kind < census.values.size(); kind++) {
      sizes.put(census.values.getInt(kind), census.counts[kind]);
    }
    sizes.remove(VoronoiCells.NO_CELL);
    Long2IntOpenHashMap rankOfCell = Dealer.deal(group, sizes);
    return ArrayKind.INTS.select(
        census
            .values
            .intStream()
            .map(cell -> rankOfCell.getOrDefault(cell, group.rank()))
            .toArray(),
        census.kinds,
        1);
  }

  /** The distinct values of an array, how often each occurs, and which of them each element is. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Census(IntArrayList values, int[] counts, int[] kinds) {
    static Census of(int[] array, int size) {
      Int2IntOpenHashMap kindOf = new Int2IntOpenHashMap(1024, 0.25f);
      IntArrayList values = new IntArrayList();
      int[] kinds = new int[size];
      for (int i = 0; i < size; i++) {
        kinds[i] = kindOf.getOrDefault(array[i], values.size());
        if (kinds[i] == values.size()) {
          kindOf.put(array[i], kinds[i]);
          values.add(array[i]);
        }
      }
      int[] counts = new int[values.size()];
      for (int kind : kinds) {
        counts[kind]++;
      }
      return new Census(values, counts, kinds);
    }
  }

  private interface EdgeTest {
    boolean holds(int vertex, int end);
  }

  /** Collective: returns the share of some edges, in a sample, that pass a test. */
  private static double sample(DistributedGraph graph, EdgeTest counted, EdgeTest test) {
    long[] counts = new long[2];
    for (int vertex = 0; vertex < graph.size(); vertex += 1 + graph.size() / SAMPLED_VERTICES) {
      for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
        if (counted.holds(vertex, graph.ends()[edge])) {
          counts[0] += test.holds(vertex, graph.ends()[edge]) ? 1 : 0;
          counts[1]++;
        }
      }
    }
    graph.group().allReduce(Region.of(counts), Reduction.SUM);
    return (double) counts[0] / (double) Math.max(1, counts[1]);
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
    int[] next = census.counts;
    for (int kind = 1; kind < next.length; kind++) {
      next[kind] += next[kind - 1];
    }
    for (int vertex = cells.length - 1; vertex >= 0; vertex--) {
      cells[vertex] = --next[census.kinds[vertex]];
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

  /** Collective: returns the labels of the old vertices, given those of the copy's. */
  public int[] bringBack(int[] labels) {
    return ArrayKind.INTS.reverse(group, plan, ArrayKind.INTS.select(labels, numbers, 1), 1);
  }

  @Override
  public void close() {
    plan.close();
    graph.halo().close();
  }
}
