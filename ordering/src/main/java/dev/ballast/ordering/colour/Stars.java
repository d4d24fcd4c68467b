package dev.ballast.ordering.colour;

import dev.ballast.loadbalance.graph.DistributedGraph;
import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Internal;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Makes a net of each vertex with its neighbours, since two vertices are within two edges if such a
 * net has both. A rank needs those of its vertices and of its ghosts. It takes time in their edges.
 */
@Internal
public final class Stars {
  private final int[] starts;
  private final int[] pins;

  /**
   * The latest net that has each vertex, plus one. It keeps parallel edges from repeating a pin.
   */
  private final int[] latest;

  private int nets;

  private Stars(int count, int entries, int span) {
    starts = new int[count + 1];
    pins = new int[Math.addExact(count, entries)];
    latest = new int[span];
  }

  /** Collective. The result has a halo of its own, two edges deep. */
  public static NetConflicts of(DistributedGraph graph) {
    Halo near = graph.halo();
    int size = graph.size();
    Lists<long[]> rows = near.listsOfGhosts(vertices -> rowsByAddress(graph, vertices));
    long[] addresses =
        graph
            .group()
            .agree(
                () ->
                    LongStream.concat(
                            Arrays.stream(rows.values()),
                            IntStream.range(size, near.span()).mapToLong(near::address))
                        .toArray());
    int[] reached = graph.group().agree(() -> new int[addresses.length]);
    Halo far = Halo.reaching(near.ownership(), addresses, reached);
    return new NetConflicts(
        far,
        graph
            .group()
            .agree(
                () -> {
                  int[] renamed = Rows.range(0, near.span());
                  System.arraycopy(
                      reached, rows.values().length, renamed, size, near.span() - size);
                  Stars stars =
                      new Stars(
                          near.span(),
                          Math.addExact(graph.offsets()[size], rows.values().length),
                          far.span());
                  stars.addOwn(graph, renamed);
                  stars.addGhosts(rows.offsets(), reached);
                  return new Buckets(stars.starts, stars.pins);
                }));
  }

  private static Lists<long[]> rowsByAddress(DistributedGraph graph, int[] vertices) {
    Lists<int[]> rows = new Lists<>(ArrayKind.INTS, graph.offsets(), graph.ends()).select(vertices);
    return rows.with(
        ArrayKind.LONGS, Arrays.stream(rows.values()).mapToLong(graph.halo()::address).toArray());
  }

  private void addOwn(DistributedGraph graph, int[] renamed) {
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      open(vertex);
      for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
        add(renamed[graph.ends()[edge]]);
      }
    }
  }

  /** The ghosts themselves follow all their rows. */
  private void addGhosts(int[] offsets, int[] reached) {
    for (int ghost = 0; ghost + 1 < offsets.length; ghost++) {
      open(reached[offsets[offsets.length - 1] + ghost]);
      for (int at = offsets[ghost]; at < offsets[ghost + 1]; at++) {
        add(reached[at]);
      }
    }
  }

  private void open(int centre) {
    nets++;
    starts[nets] = starts[nets - 1];
    add(centre);
  }

  private void add(int pin) {
    if (latest[pin] != nets) {
      latest[pin] = nets;
      pins[starts[nets]++] = pin;
    }
  }
}
