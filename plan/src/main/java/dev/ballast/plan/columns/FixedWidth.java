package dev.ballast.plan.columns;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Optional;

/**
 * The same number of values for each object.
 *
 * @param <A> the array's type
 */
@Internal
public record FixedWidth<A>(ArrayKind<A> kind, A values, int width) implements Column<A> {
  @Override
  public String describe() {
    return kind.name() + " x " + width;
  }

  @Override
  public Optional<String> fault(int objects) {
    if (width < 0) {
      return Optional.of("has a negative width");
    }
    long needed = (long) objects * width;
    return kind.length(values) >= needed
        ? Optional.empty()
        : Optional.of(
            "has %d values, but %d objects need %d"
                .formatted(kind.length(values), objects, needed));
  }

  @Override
  public FixedWidth<A> select(int[] rows) {
    return new FixedWidth<>(kind, kind.select(values, rows, width), width);
  }

  @Override
  public FixedWidth<A> move(Group group, CommPlan plan) {
    return new FixedWidth<>(kind, kind.forward(group, plan, values, width), width);
  }
}
