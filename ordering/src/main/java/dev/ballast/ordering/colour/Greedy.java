package dev.ballast.ordering.colour;

import dev.ballast.loadbalance.graph.GhostUpdates;
import dev.ballast.loadbalance.graph.Hashes;
import dev.ballast.loadbalance.graph.Records;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Gives each vertex the least colour that is free when its turn comes. The turns follow from the
 * graph and the seed, so the colours do too.
 */
@Internal
public final class Greedy {
  /** Higher degrees count as this one, which keeps their sorting linear. */
  private static final int HIGHEST_DEGREE = 1 << 16;

  private final Conflicts conflicts;
  private final Group group;
  private final GhostUpdates ghosts;

  /** Of the vertices and ghosts. */
  private final long[] keys;

  /**
   * Collective: takes the ids of this rank's vertices, and colours them.
   *
   * @param inIdOrder whether they take turns by ascending id, and not the highest degree first
   */
  public Greedy(Conflicts conflicts, long[] ids, long seed, boolean inIdOrder) {
    this.conflicts = conflicts;
    group = conflicts.halo.group();
    ghosts = group.agree(() -> new GhostUpdates(conflicts.halo));
    keys =
        conflicts.halo.extend(
            group.agree(() -> Arrays.stream(ids).map(id -> Hashes.of(seed, id)).toArray()));
    int[] order = inIdOrder ? byId(ids) : largestFirst();
    colourInTurn(group.agree(() -> conflicts.inTurn(order)));
  }

  private int[] byId(long[] ids) {
    long[] all = conflicts.halo.extend(ids);
    return group.agree(() -> Records.order(all));
  }

  private int[] largestFirst() {
    int[] degrees = conflicts.halo.extend(group.agree(this::degrees));
    return group.agree(() -> largestFirst(degrees));
  }

  private int[] degrees() {
    int[] degrees = new int[conflicts.size];
    Arrays.setAll(degrees, vertex -> (int) Math.min(HIGHEST_DEGREE, conflicts.degree(vertex)));
    return degrees;
  }

  private int[] largestFirst(int[] degrees) {
    int[] byKey = Records.order(keys);
    int most = Arrays.stream(degrees).max().orElse(0);
    int[] buckets = new int[byKey.length];
    Arrays.setAll(buckets, at -> most - degrees[byKey[at]]);
    return Buckets.of(buckets, buckets.length, most + 1, at -> byKey[at]).values();
  }

  /**
   * A vertex is coloured once all earlier ones in conflict with it are (Jones and Plassmann, 1993).
   * With random turns and bounded degrees, that takes O(log n) rounds.
   */
  private void colourInTurn(Conflicts.Turns turns) {
    conflicts.clear();
    int[] waits = turns.waits();
    IntArrayList ready =
        IntArrayList.toList(IntStream.range(0, waits.length).filter(vertex -> waits[vertex] == 0));
    while (group.allReduce(ready.size(), Reduction.MAX) > 0) {
      IntArrayList now = ready;
      IntArrayList next = new IntArrayList();
      for (int i = 0; i < now.size(); i++) {
        colour(now.getInt(i));
        turns.release(now.getInt(i), now);
      }
      ghosts.publish(
          now,
          conflicts.colours,
          (ghost, colour, unused) -> {
            conflicts.paint(ghost, colour);
            turns.release(ghost, next);
          });
      ready = next;
    }
  }

  private void colour(int vertex) {
    conflicts.paint(vertex, conflicts.leastFree(vertex));
  }

  /**
   * Collective: colours anew so many times, class by class from the last. That never adds a colour,
   * and often saves one (Culberson, 1992). It takes a round for each class.
   */
  public void recolour(int passes) {
    long fewest = group.allReduce(conflicts.fewestColours(), Reduction.MAX);
    for (int pass = 0, count = count(); pass < passes && count > fewest; pass++, count = count()) {
      Buckets classes = classes(count);
      conflicts.clear();
      for (int old = count - 1; old >= 0; old--) {
        IntArrayList members =
            new IntArrayList(classes.values(), classes.start(old), classes.size(old));
        for (int i = 0; i < members.size(); i++) {
          colour(members.getInt(i));
        }
        publish(members);
      }
    }
  }

  /** Collective: moves vertices from large classes to small ones, where they are free to go. */
  public void evenOut() {
    new EvenClasses(conflicts, keys, sizes(), this::publish).run();
  }

  private Buckets classes(int count) {
    return group.agree(
        () -> Buckets.of(conflicts.colours, conflicts.size, count, vertex -> vertex));
  }

  private void publish(IntArrayList vertices) {
    ghosts.publish(
        vertices, conflicts.colours, (ghost, colour, unused) -> conflicts.paint(ghost, colour));
  }

  private int count() {
    return (int)
        group.allReduce(1 + Arrays.stream(conflicts.colours).max().orElse(-1), Reduction.MAX);
  }

  /** Collective: returns the vertices of each colour, on all ranks. */
  public long[] sizes() {
    long[] sizes = new long[count()];
    for (int vertex = 0; vertex < conflicts.size; vertex++) {
      sizes[conflicts.colours[vertex]]++;
    }
    group.allReduce(Region.of(sizes), Reduction.SUM);
    return sizes;
  }

  /** Returns the colours of this rank's vertices. */
  public int[] colours() {
    return Arrays.copyOf(conflicts.colours, conflicts.size);
  }
}
