package dev.ballast.loadbalance.multilevel;

import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What each part weighs and how many vertices it has, beside its {@link Capacities}. */
@Internal
public final class PartLoads {
  private final Capacities capacities;
  private final long[] limits;

  /** Each part's load, then each part's vertices. */
  private final long[] tallies;

  private final long[] changes;

  /** Starts with empty parts. */
  public PartLoads(Capacities capacities) {
    this.capacities = capacities;
    limits = capacities.limits().clone();
    tallies = new long[2 * limits.length];
    changes = new long[tallies.length];
  }

  public int parts() {
    return limits.length;
  }

  public long load(int part) {
    return tallies[part];
  }

  public long vertices(int part) {
    return tallies[parts() + part];
  }

  public long target(int part) {
    return capacities.targets()[part];
  }

  public long limit(int part) {
    return limits[part];
  }

  /** Returns how much more a part may take; negative if it is overloaded. */
  public long room(int part) {
    return limits[part] - load(part);
  }

  public long floor(int part) {
    return Capacities.floor(target(part), limits[part]);
  }

  /** Returns the weight above the limits, in all parts together. */
  public long excess() {
    return excessOver(limits);
  }

  private long excessOver(long[] most) {
    return IntStream.range(0, parts())
        .mapToLong(part -> Math.max(0, load(part) - most[part]))
        .sum();
  }

  public int emptyParts() {
    return (int) IntStream.range(0, parts()).filter(part -> vertices(part) == 0).count();
  }

  /** Scores the loads against the limits that they began with. */
  public Score score(long cost) {
    return new Score(emptyParts(), excessOver(capacities.limits()), cost);
  }

  /**
   * Raises each limit that is broken to the part's load, once nothing more can be done about it.
   */
  public void acceptOverloads() {
    Arrays.setAll(limits, part -> Math.max(limits[part], load(part)));
  }

  /**
   * Notes that one of this rank's vertices joins a part. It counts from the next {@link #settle}.
   */
  public void add(int part, long weight) {
    changes[part] += weight;
    changes[parts() + part]++;
  }

  /** Notes that one of this rank's vertices changes part. */
  public void move(int from, int to, long weight) {
    add(to, weight);
    changes[from] -= weight;
    changes[parts() + from]--;
  }

  /** Collective: applies all ranks' notes. */
  public void settle(Group group) {
    group.allReduce(Region.of(changes), Reduction.SUM);
    Arrays.setAll(tallies, at -> tallies[at] + changes[at]);
    Arrays.fill(changes, 0);
  }
}
