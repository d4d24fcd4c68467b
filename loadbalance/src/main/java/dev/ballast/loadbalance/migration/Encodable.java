package dev.ballast.loadbalance.migration;

import dev.ballast.loadbalance.migration.Cargo.Delivery;
import dev.ballast.plan.Codec;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.List;
import java.util.Optional;

/**
 * A Java object for each object.
 *
 * @param <T> their class
 */
@Internal
public record Encodable<T>(List<? extends T> items, Codec<T> codec) implements Cargo<List<T>> {
  @Override
  public String describe() {
    return "objects";
  }

  @Override
  public Optional<String> fault(int objects) {
    return items.size() == objects
        ? Optional.empty()
        : Optional.of("has %d items, but there are %d objects".formatted(items.size(), objects));
  }

  @Override
  public Delivery<List<T>> move(Group group, CommPlan plan) {
    return new Delivery<>(plan.doForward(items, codec), null);
  }
}
