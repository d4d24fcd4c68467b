package dev.ballast.ordering;

import dev.ballast.loadbalance.Workload;
import dev.ballast.loadbalance.input.Input;
import dev.ballast.loadbalance.input.Kind;
import dev.ballast.transport.engine.Group;
import org.jspecify.annotations.Nullable;

/** The checks that every call of this package begins with. */
final class Workloads {
  private Workloads() {}

  /**
   * Collective: throws on every rank unless the workload is sound, and has the data that a job
   * needs.
   */
  static Input checked(Group group, Workload work, Kind needed, String job) {
    Input input = Input.check(group, group.agree(() -> given("work", work).objects()));
    if (input.total() > 0 && !input.has(needed)) {
      throw lacking(job, needed);
    }
    return input;
  }

  static IllegalArgumentException lacking(Object job, Object data) {
    return new IllegalArgumentException(job + " needs " + data + ", but the workload has none");
  }

  static <T> T given(String argument, @Nullable T value) {
    if (value == null) {
      throw new IllegalArgumentException(argument + " is null");
    }
    return value;
  }

  static void requireNotNegative(String option, int value) {
    if (value < 0) {
      throw new IllegalArgumentException(option + " is " + value + ", below 0");
    }
  }
}
