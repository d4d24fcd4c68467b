package dev.ballast.loadbalance.migration;

import dev.ballast.loadbalance.input.Consensus;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Some data of each of a rank's objects.
 *
 * @param <T> the array or list that holds it
 */
@Internal
public interface Cargo<T> {
  /**
   * What has arrived.
   *
   * @param offsets null unless the values are lists
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Delivery<T>(T values, int @Nullable [] offsets) {}

  /** Returns what the ranks must agree on, in words. */
  String describe();

  /** Returns why this is not data for so many objects, if it is not. */
  Optional<String> fault(int objects);

  /** Collective: sends each object's data where the plan says. */
  Delivery<T> move(Group group, CommPlan plan);

  /** Collective: throws on every rank if a cargo has a fault, or the ranks' cargoes differ. */
  static void check(Group group, List<Cargo<?>> cargoes, int objects) {
    String mine = cargoes.stream().map(Cargo::describe).toList().toString();
    String first = Consensus.textOfFirstRank(group, mine);
    group.check(
        () -> {
          if (!mine.equals(first)) {
            throw new IllegalArgumentException(
                "the fields are " + mine + ", but " + first + " on rank 0");
          }
          for (int field = 0; field < cargoes.size(); field++) {
            Cargo<?> cargo = cargoes.get(field);
            Optional<String> fault = cargo.fault(objects);
            if (fault.isPresent()) {
              throw new IllegalArgumentException(
                  "field %d (%s) %s".formatted(field, cargo.describe(), fault.get()));
            }
          }
        });
  }
}
