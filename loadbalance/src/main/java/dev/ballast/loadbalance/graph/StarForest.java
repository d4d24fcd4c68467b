package dev.ballast.loadbalance.graph;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;

/**
 * A list of vertices anywhere, whose values a rank may fetch and to which it may bring its own.
 *
 * @param plan with an item for each vertex that this rank visits
 * @param visited for each visit that this rank receives, its vertex
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record StarForest(Group group, CommPlan plan, int[] visited) implements AutoCloseable {
  /** Collective: fills {@code found}, from {@code at} on, with the visited vertices' values. */
  public void fetch(int[] values, int[] found, int at) {
    int[] answers = new int[visited.length];
    for (int visit = 0; visit < answers.length; visit++) {
      answers[visit] = values[visited[visit]];
    }
    plan.doReverse(Region.of(answers), 1, Region.of(found).slice(at, plan.itemCount()));
  }

  /** Collective: fills {@code found}, from {@code at} on, with the visited vertices' values. */
  public void fetch(long[] values, long[] found, int at) {
    long[] answers = new long[visited.length];
    for (int visit = 0; visit < answers.length; visit++) {
      answers[visit] = values[visited[visit]];
    }
    plan.doReverse(Region.of(answers), 1, Region.of(found).slice(at, plan.itemCount()));
  }

  /** Collective: combines a value for each visit into the {@code totals} of its vertex. */
  public void bring(long[] values, Reduction reduction, long[] totals) {
    plan.postForward(Region.of(values), 1, reduction, visited, Region.of(totals)).await();
  }

  @Override
  public void close() {
    plan.close();
  }
}
