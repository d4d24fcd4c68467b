package dev.ballast.plan;

import dev.ballast.transport.engine.Group;
import org.jspecify.annotations.Nullable;

/** Settings of a plan. Immutable: each {@code with} method returns a copy. */
public final class PlanOptions {
  private static final PlanOptions DEFAULTS = new PlanOptions(null);

  private final @Nullable Integer receiveLimit;

  private PlanOptions(@Nullable Integer receiveLimit) {
    this.receiveLimit = receiveLimit;
  }

  /** Returns the defaults: the transport's own receive limit, which is usually none. */
  public static PlanOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Returns these options with a limit on the receives from other ranks that one exchange has
   * outstanding. 0 means no limit. A negative limit is refused when the plan is made, on all ranks.
   */
  public PlanOptions withReceiveLimit(int limit) {
    return new PlanOptions(limit);
  }

  int receiveLimit(Group group) {
    if (receiveLimit == null) {
      return group.endpoint().transport().receiveLimit();
    }
    return Arguments.notNegative("the receive limit", receiveLimit);
  }
}
