package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.graph.IndexSet;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * What the parts weigh and how many vertices they have, beside their {@link Capacities}.
 *
 * <p>A rank knows only the parts that it <em>watches</em>: those that its vertices and ghosts have
 * been in, and those whose <em>home</em> it is. So its traffic follows the parts that it touches.
 * The totals are the same on every rank.
 */
@Internal
public final class PartLoads {
  // A part's record in the reduction. Its home alone gives what is forgiven.
  private static final int LOAD = 1;
  private static final int VERTICES = 2;
  private static final int FORGIVEN = 3;
  private static final int WIDTH = 4;

  private final Group group;
  private final Capacities capacities;
  private final IndexSet watched;
  private final long[] ownLoads;
  private final int[] ownVertices;
  private final long[] loads;
  private final long[] vertices;

  /** By how much each limit has been raised. */
  private final long[] forgiven;

  private final int firstHome;
  private final int endHome;
  private long excess;
  private Score score = new Score(0, 0, 0);

  /** Starts with empty parts. */
  public PartLoads(Group group, Capacities capacities) {
    this.group = group;
    this.capacities = capacities;
    watched = new IndexSet(parts());
    ownLoads = new long[parts()];
    ownVertices = new int[parts()];
    loads = new long[parts()];
    vertices = new long[parts()];
    forgiven = new long[parts()];
    firstHome = firstPartOf(group.rank());
    endHome = firstPartOf(group.rank() + 1);
    homeParts().forEach(watched::add);
  }

  public Group group() {
    return group;
  }

  public Capacities capacities() {
    return capacities;
  }

  boolean isHome(int part) {
    return part >= firstHome && part < endHome;
  }

  long ownLoad(int part) {
    return ownLoads[part];
  }

  public int parts() {
    return capacities.parts();
  }

  public int home(long part) {
    return (int) (part * group.size() / parts());
  }

  /** Returns the parts whose home this rank is. */
  public IntStream homeParts() {
    return IntStream.range(firstHome, endHome);
  }

  private int firstPartOf(long rank) {
    return (int) ((rank * parts() + group.size() - 1) / group.size());
  }

  public long load(int part) {
    return loads[part];
  }

  public long vertices(int part) {
    return vertices[part];
  }

  public long target(int part) {
    return capacities.targets()[part];
  }

  public long limit(int part) {
    return capacities.limits()[part] + forgiven[part];
  }

  /** Returns how much more a part may take; negative if it is overloaded. */
  public long room(int part) {
    return limit(part) - loads[part];
  }

  public boolean fits(int part, long weight) {
    return weight <= room(part);
  }

  /**
   * Returns how much a part may give away to shorten a border; negative if it is too light already.
   */
  public long spare(int part) {
    return loads[part] - Capacities.floor(target(part), limit(part));
  }

  /** Returns the weight above the limits, in all parts together. */
  public long excess() {
    return excess;
  }

  /** Returns the score against the limits that the parts began with. */
  public Score score() {
    return score;
  }

  /**
   * Notes that one of this rank's vertices joins a part. It counts from the next {@link #settle}.
   */
  public void add(int part, long weight) {
    ownLoads[part] += weight;
    ownVertices[part]++;
    watch(part);
  }

  /** Notes that one of this rank's vertices changes part. */
  public void move(int from, int to, long weight) {
    add(to, weight);
    ownLoads[from] -= weight;
    ownVertices[from]--;
  }

  /** Makes a part known here from the next {@link #settle} on. */
  public void watch(int part) {
    watched.add(part);
  }

  /** Collective: makes every part known everywhere, at a cost that follows the number of parts. */
  public void watchAll() {
    IntStream.range(0, parts()).forEach(this::watch);
    settle(0);
  }

  /**
   * Collective: raises each limit that is broken to the part's load, once nothing more can be done
   * about it.
   */
  public void acceptOverloads() {
    if (excess > 0) {
      homeParts().forEach(part -> forgiven[part] += Math.max(0, -room(part)));
      settle(0);
    }
  }

  /** Collective: applies all ranks' notes, and adds up what they have done to the cost. */
  public void settle(long rise) {
    long[] records = records(WIDTH);
    for (int at = 0; at < records.length; at += WIDTH) {
      int part = (int) records[at];
      records[at + LOAD] = ownLoads[part];
      records[at + VERTICES] = ownVertices[part];
      records[at + FORGIVEN] = isHome(part) ? forgiven[part] : 0;
    }
    group.sparse().allReduceByKey(records, WIDTH, Reduction.SUM, this::home);
    for (int at = 0; at < records.length; at += WIDTH) {
      int part = (int) records[at];
      loads[part] = records[at + LOAD];
      vertices[part] = records[at + VERTICES];
      forgiven[part] = records[at + FORGIVEN];
    }
    long empty = 0;
    long over = 0;
    long overAtFirst = 0;
    for (int part = firstHome; part < endHome; part++) {
      empty += vertices[part] == 0 ? 1 : 0;
      over += Math.max(0, -room(part));
      overAtFirst += Math.max(0, forgiven[part] - room(part));
    }
    long[] totals = {empty, overAtFirst, rise, over};
    group.allReduce(Region.of(totals), Reduction.SUM);
    score =
        new Score(
            totals[0], Math.max(0, totals[1] - capacities.leeway()), score.cost() + totals[2]);
    excess = Math.max(0, totals[3] - capacities.leeway());
  }

  /**
   * Collective: reduces each watched part's value, in place, over the ranks that watch it. Returns
   * whether any changed here.
   */
  public boolean reduce(long[] ofParts, Reduction reduction) {
    long[] records = records(2);
    for (int at = 0; at < records.length; at += 2) {
      records[at + 1] = ofParts[(int) records[at]];
    }
    group.sparse().allReduceByKey(records, 2, reduction, this::home);
    boolean changed = false;
    for (int at = 0; at < records.length; at += 2) {
      changed |= ofParts[(int) records[at]] != records[at + 1];
      ofParts[(int) records[at]] = records[at + 1];
    }
    return changed;
  }

  public void forEachWatched(IntConsumer action) {
    for (int i = 0; i < watched.size(); i++) {
      action.accept(watched.get(i));
    }
  }

  /** Returns a blank record for each watched part, in order. */
  long[] records(int width) {
    watched.sort();
    long[] records = new long[width * watched.size()];
    for (int i = 0; i < watched.size(); i++) {
      records[width * i] = watched.get(i);
    }
    return records;
  }
}
