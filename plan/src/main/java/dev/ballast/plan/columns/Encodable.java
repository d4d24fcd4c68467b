package dev.ballast.plan.columns;

import dev.ballast.plan.Codec;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A Java object for each object.
 *
 * @param <T> their class
 */
@Internal
public record Encodable<T>(List<T> values, Codec<T> codec) implements Column<List<T>> {
  @Override
  public String describe() {
    return "objects";
  }

  @Override
  public Optional<String> fault(int objects) {
    return values.size() == objects
        ? Optional.empty()
        : Optional.of("has %d items, but there are %d objects".formatted(values.size(), objects));
  }

  @Override
  public Encodable<T> select(int[] rows) {
    return new Encodable<>(Arrays.stream(rows).mapToObj(values::get).toList(), codec);
  }

  @Override
  public Encodable<T> move(Group group, CommPlan plan) {
    return new Encodable<>(plan.doForward(values, codec), codec);
  }
}
