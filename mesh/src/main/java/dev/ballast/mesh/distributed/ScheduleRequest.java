package dev.ballast.mesh.distributed;

import dev.ballast.plan.Schedule;
import dev.ballast.transport.Request;
import org.jspecify.annotations.Nullable;

/** A running schedule, and what is left to do once it has ended. */
final class ScheduleRequest implements Request {
  private final Schedule schedule;
  private @Nullable Runnable delivery;

  private ScheduleRequest(Schedule schedule, Runnable delivery) {
    this.schedule = schedule;
    this.delivery = delivery;
  }

  static ScheduleRequest start(Schedule schedule, Runnable delivery) {
    schedule.start();
    return new ScheduleRequest(schedule, delivery);
  }

  boolean isComplete() {
    return delivery == null;
  }

  @Override
  public boolean test() {
    if (delivery != null && schedule.progress()) {
      await();
    }
    return isComplete();
  }

  @Override
  public void await() {
    if (delivery != null) {
      schedule.await();
      delivery.run();
      delivery = null;
    }
  }
}
