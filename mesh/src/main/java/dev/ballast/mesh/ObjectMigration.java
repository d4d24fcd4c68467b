package dev.ballast.mesh;

import static java.util.Objects.requireNonNullElse;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import org.jspecify.annotations.Nullable;

/** Moves an {@link ObjectSet} by a plan, agreeing on every large allocation. */
final class ObjectMigration {
  private final Group group;
  private final ObjectSet sent;

  /** How many values of each kind an object, or an edge, has. */
  private record Kinds(int weights, int dimensions, int rows, int edgeWeights, int sizes) {
    static Kinds of(ObjectSet set) {
      return new Kinds(
          set.weights().size(),
          set.dimensions(),
          set.offsets() == null ? 0 : 1,
          set.edgeWeights() == null ? 0 : 1,
          set.migrationSizes() == null ? 0 : 1);
    }

    /** Collective. */
    Kinds onAnyRank(Communicator comm) {
      int[] most = {weights, dimensions, rows, edgeWeights, sizes};
      comm.allReduce(Region.of(most), Reduction.MAX);
      return new Kinds(most[0], most[1], most[2], most[3], most[4]);
    }
  }

  private ObjectMigration(Group group, ObjectSet sent) {
    this.group = group;
    this.sent = sent;
  }

  /** Collective: returns the set that arrives here. */
  static ObjectSet move(Communicator comm, ObjectSet sent, CommPlan plan) {
    Group group = Group.of(comm);
    Kinds kinds = Kinds.of(sent).onAnyRank(comm);
    group.check(
        () -> {
          Plans.requireFit(plan, sent.size(), "objects");
          if (sent.size() > 0 && !Kinds.of(sent).equals(kinds)) {
            throw new IllegalArgumentException("the objects lack data that another rank's have");
          }
        });
    return new ObjectMigration(group, sent).move(plan, kinds);
  }

  private ObjectSet move(CommPlan plan, Kinds kinds) {
    ObjectSet.Builder arrived = ObjectSet.builder(forward(plan, sent.ids()));
    for (int kind = 0; kind < kinds.weights(); kind++) {
      arrived.addWeights(forward(plan, sent.size() == 0 ? null : sent.weights().get(kind), 1));
    }
    if (kinds.dimensions() > 0) {
      arrived.coordinates(
          kinds.dimensions(), forward(plan, sent.coordinates(), kinds.dimensions()));
    }
    if (kinds.sizes() > 0) {
      int[] sizes = group.agree(() -> new int[plan.receiveCount()]);
      plan.doForward(requireNonNullElse(sent.migrationSizes(), new int[0]), 1, sizes);
      arrived.migrationSizes(sizes);
    }
    if (kinds.rows() > 0) {
      int[] offsets = requireNonNullElse(sent.offsets(), new int[1]);
      try (CommPlan rows = plan.resize(group.agree(() -> Rows.sizes(offsets)))) {
        long[] neighbours = forward(rows, sent.neighbours());
        arrived.neighbours(group.agree(() -> Rows.offsets(rows)), neighbours);
        if (kinds.edgeWeights() > 0) {
          arrived.edgeWeights(forward(rows, sent.edgeWeights(), 1));
        }
      }
    }
    return arrived.build();
  }

  /** Only a rank without objects lacks the values. */
  private long[] forward(CommPlan plan, long @Nullable [] values) {
    long[] arrived = group.agree(() -> new long[Mesh.arrayLength(plan.receiveSize())]);
    plan.doForward(requireNonNullElse(values, new long[0]), 1, arrived);
    return arrived;
  }

  private double[] forward(CommPlan plan, double @Nullable [] values, int width) {
    double[] arrived = group.agree(() -> new double[Mesh.arrayLength(width * plan.receiveSize())]);
    plan.doForward(requireNonNullElse(values, new double[0]), width, arrived);
    return arrived;
  }
}
