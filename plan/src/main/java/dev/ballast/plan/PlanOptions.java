package dev.ballast.plan;

import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.engine.Group;
import org.jspecify.annotations.Nullable;

/** Settings of a plan. Immutable: each {@code with} method returns a copy. */
public final class PlanOptions {
  private static final PlanOptions DEFAULTS = new PlanOptions(null, null, null);

  private final @Nullable Integer receiveLimit;
  private final @Nullable TimerRegistry timers;
  private final @Nullable String name;

  private PlanOptions(
      @Nullable Integer receiveLimit, @Nullable TimerRegistry timers, @Nullable String name) {
    this.receiveLimit = receiveLimit;
    this.timers = timers;
    this.name = name;
  }

  /**
   * Returns the defaults: the transport's own receive limit, which is usually none, and no timers.
   */
  public static PlanOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Returns these options with a limit on the receives from other ranks that one exchange has
   * outstanding. 0 means no limit. A negative limit is refused when the plan is made, on all ranks.
   */
  public PlanOptions withReceiveLimit(int limit) {
    return new PlanOptions(limit, timers, name);
  }

  /**
   * Returns these options with this rank's registry, in which exchanges record their phases as the
   * timers "NAME post" and "NAME wait". The first also counts the messages and bytes to and from
   * other ranks. NAME is {@code plan}, {@code schedule}, {@code halo}, {@code window}, {@code
   * directory} or {@code ghosts}. Plans made from a plan record as it does.
   */
  public PlanOptions withTimers(TimerRegistry registry) {
    return new PlanOptions(receiveLimit, Arguments.notNull("registry", registry), null);
  }

  /** As {@link #withTimers(TimerRegistry)}, under a NAME of the caller's choice. */
  public PlanOptions withTimers(TimerRegistry registry, String name) {
    return new PlanOptions(
        receiveLimit, Arguments.notNull("registry", registry), Arguments.notNull("name", name));
  }

  /** Returns the options for the plans through which a pattern does its work. */
  PlanOptions onBehalfOf(String kind) {
    return new PlanOptions(receiveLimit, timers, nameOr(kind));
  }

  /** Returns the options for the plans that set a pattern up, which are timed apart from it. */
  PlanOptions forSetUpOf(String kind) {
    return new PlanOptions(receiveLimit, timers, nameOr(kind) + " set-up");
  }

  /** Throws whatever using these options would, at a point where the ranks agree on errors. */
  void check(Group group, String kind) {
    receiveLimit(group);
    meter(kind);
  }

  @Nullable Meter meter(String kind) {
    return timers == null ? null : new Meter(timers, nameOr(kind));
  }

  private String nameOr(String kind) {
    return name == null ? kind : name;
  }

  int receiveLimit(Group group) {
    if (receiveLimit == null) {
      return group.endpoint().transport().receiveLimit();
    }
    return Arguments.notNegative("the receive limit", receiveLimit);
  }
}
