package dev.ballast.loadbalance.migration;

import static java.util.Objects.requireNonNull;

import dev.ballast.loadbalance.migration.Cargo.Delivery;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.Optional;

/**
 * A list of values for each object, as compressed rows.
 *
 * @param <A> the array's type
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Lists<A>(ArrayKind<A> kind, int[] offsets, A values) implements Cargo<A> {
  public Lists {
    requireNonNull(offsets, "offsets");
    requireNonNull(values, "values");
  }

  @Override
  public String describe() {
    return "lists of " + kind.name();
  }

  @Override
  public Optional<String> fault(int objects) {
    if (objects == 0) {
      return Optional.empty();
    }
    if (offsets.length <= objects) {
      return Optional.of(
          "has %d offsets, but %d objects need %d".formatted(offsets.length, objects, objects + 1));
    }
    for (int object = 0; object < objects; object++) {
      if (offsets[object + 1] < offsets[object]) {
        return Optional.of(
            "has offsets that fall, from %d to %d, at index %d"
                .formatted(offsets[object], offsets[object + 1], object + 1));
      }
    }
    return offsets[0] == 0 && offsets[objects] <= kind.length(values)
        ? Optional.empty()
        : Optional.of(
            "has offsets from %d to %d, but they must start at 0 and stay within its %d values"
                .formatted(offsets[0], offsets[objects], kind.length(values)));
  }

  @Override
  public Delivery<A> move(Group group, CommPlan plan) {
    int[] lengths = group.agree(() -> new int[plan.itemCount()]);
    Arrays.setAll(lengths, object -> offsets[object + 1] - offsets[object]);
    try (CommPlan sized = plan.resize(lengths)) {
      A arrived = kind.forward(group, sized, values, 1);
      int[] starts = group.agree(() -> new int[plan.receiveCount() + 1]);
      Arrays.setAll(starts, object -> (int) sized.receivedItemOffset(object));
      return new Delivery<>(arrived, starts);
    }
  }
}
