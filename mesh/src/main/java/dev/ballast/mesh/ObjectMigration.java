package dev.ballast.mesh;

import static java.util.Objects.requireNonNullElse;

import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;

/** Moves an {@link ObjectSet} by a plan. */
final class ObjectMigration {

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

  private ObjectMigration(ObjectSet sent) {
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
    return new ObjectMigration(sent).move(Shipment.by(group, plan), kinds);
  }

  /** Only a rank without objects lacks an array that the others have. */
  private ObjectSet move(Shipment shipment, Kinds kinds) {
    double[] none = {};
    ObjectSet.Builder arrived = ObjectSet.builder(shipment.carry(sent.ids()));
    for (int kind = 0; kind < kinds.weights(); kind++) {
      arrived.addWeights(shipment.carry(sent.size() == 0 ? none : sent.weights().get(kind), 1));
    }
    if (kinds.dimensions() > 0) {
      arrived.coordinates(
          kinds.dimensions(),
          shipment.carry(requireNonNullElse(sent.coordinates(), none), kinds.dimensions()));
    }
    if (kinds.sizes() > 0) {
      arrived.migrationSizes(shipment.carry(requireNonNullElse(sent.migrationSizes(), new int[0])));
    }
    if (kinds.rows() > 0) {
      Lists<long[]> rows =
          new Lists<>(
              ArrayKind.LONGS,
              requireNonNullElse(sent.offsets(), new int[1]),
              requireNonNullElse(sent.neighbours(), new long[0]));
      Lists<long[]> neighbours = shipment.carry(rows);
      arrived.neighbours(neighbours.offsets(), neighbours.values());
      if (kinds.edgeWeights() > 0) {
        arrived.edgeWeights(
            shipment
                .carry(rows.with(ArrayKind.DOUBLES, requireNonNullElse(sent.edgeWeights(), none)))
                .values());
      }
    }
    return arrived.build();
  }
}
