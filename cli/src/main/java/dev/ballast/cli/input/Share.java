package dev.ballast.cli.input;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Workload;
import dev.ballast.plan.CommPlan;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rank's run of an input's objects, with the values that other files give them. */
public final class Share implements AutoCloseable {
  private final Input input;
  private final SideFiles.Values given;
  private final CommPlan fromRoot;

  /** Collective: spreads what the root has read. */
  public Share(Communicator comm, Input whole, SideFiles.Values values) {
    fromRoot = whole.spreadPlan(comm);
    input = whole.migrate(comm, fromRoot);
    given = values.movedBy(fromRoot);
  }

  public Input input() {
    return input;
  }

  public int @Nullable [] givenParts() {
    return given.parts();
  }

  /** Collective: the weights are the weights file's, or else the input's first. */
  public Workload workload(Communicator comm, TimerRegistry timers) {
    Workload.Builder work = input.describe(comm, timers);
    if (given.weights() != null) {
      work.weights(given.weights());
    }
    if (given.groups() != null) {
      work.groups(given.groups());
    }
    if (given.fixed() != null) {
      work.fixedParts(given.fixed());
    }
    return work.build();
  }

  /** Collective: returns the parts' imbalance in each of the input's weights after the first. */
  public List<Double> otherImbalances(Balancer balancer, int[] parts) {
    return input.weights().stream()
        .skip(1)
        .map(weights -> Workload.builder(input.ids()).weights(weights).build())
        .map(work -> balancer.evaluate(work, parts).imbalance())
        .toList();
  }

  /** Collective: returns all ranks' parts in file order on the root, and none elsewhere. */
  public int[] gather(int[] parts) {
    int[] inFileOrder = new int[fromRoot.itemCount()];
    fromRoot.doReverse(parts, 1, inFileOrder);
    return inFileOrder;
  }

  @Override
  public void close() {
    fromRoot.close();
  }
}
