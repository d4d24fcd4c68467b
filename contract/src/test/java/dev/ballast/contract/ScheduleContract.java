package dev.ballast.contract;

import static dev.ballast.contract.CommunicatorContract.allowedLimit;
import static dev.ballast.contract.CommunicatorContract.next;
import static dev.ballast.contract.CommunicatorContract.previous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.contract.Values.Storage;
import dev.ballast.plan.PlanOptions;
import dev.ballast.plan.Schedule;
import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.ElementType;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

final class ScheduleContract {
  private ScheduleContract() {}

  static PlanOptions limited(Communicator comm, int limit) {
    return PlanOptions.defaults().withReceiveLimit(allowedLimit(comm, limit));
  }

  /** Every rank draws the same messages, and lists its own ends of them in that order. */
  public static void anyListDeliversInListOrderAtAnyLimit(Communicator comm) {
    SplittableRandom same = new SplittableRandom(3);
    Communicator reversed = comm.split(0, -comm.rank());
    for (int limit = 0; limit <= 2; limit++) {
      Schedule schedule = Schedule.create(limited(comm, limit));
      List<Runnable> checks = new ArrayList<>();
      for (int message = 0; message < 60; message++) {
        Communicator on = same.nextBoolean() ? comm : reversed;
        int source = same.nextInt(comm.size());
        int destination = same.nextInt(comm.size());
        boolean atFront = same.nextBoolean();
        ElementType type = Values.any(ElementType.class, same);
        int[] content = Values.draw(type, same.nextInt(10) == 0 ? 20_000 : same.nextInt(4), same);
        Values out = new Values(type, Values.any(Storage.class, same), content);
        Values in = new Values(type, Values.any(Storage.class, same), new int[content.length]);
        if (on.rank() == source && atFront) {
          schedule.prependSend(on, destination, out.region());
        } else if (on.rank() == source) {
          schedule.appendSend(on, destination, out.region());
        }
        if (on.rank() == destination) {
          if (atFront) {
            schedule.prependReceive(on, source, in.region());
          } else {
            schedule.appendReceive(on, source, in.region());
          }
          checks.add(() -> assertThat(in.content()).isEqualTo(content));
        }
      }
      schedule.execute();
      checks.forEach(Runnable::run);
    }
  }

  public static void tenThousandEntriesRunAgainAndAgain(Communicator comm) {
    int[] out = new int[5000];
    int[] in = new int[out.length];
    Schedule schedule = Schedule.create(limited(comm, 0));
    for (int i = 0; i < out.length; i++) {
      schedule.appendSend(comm, next(comm), Region.of(out).slice(i, 1));
      schedule.prependReceive(comm, previous(comm), Region.of(in).slice(i, 1));
    }
    assertThat(schedule.size()).isEqualTo(10_000);
    for (int round = 0; round < 2; round++) {
      int shift = round;
      Arrays.setAll(out, i -> i + shift);
      schedule.execute();
      assertThat(in)
          .isEqualTo(IntStream.range(0, in.length).map(i -> in.length - 1 - i + shift).toArray());
    }
  }

  public static void progressAloneOrABarrierDrivesItApartFromOtherMessages(Communicator comm) {
    int[] in = new int[3];
    Schedule schedule = Schedule.create(limited(comm, 1));
    for (int i = 0; i < 2; i++) {
      schedule.appendReceive(comm, previous(comm), Region.of(in).slice(i, 1));
      schedule.appendSend(comm, next(comm), Region.of(new int[] {i + 1}));
    }
    Request other = comm.postReceive(previous(comm), Region.of(in).slice(2, 1));
    schedule.start();
    assertThatThrownBy(schedule::start).hasMessageContaining("has not ended");
    assertThatThrownBy(() -> schedule.appendSend(comm, 0, Region.of(in)))
        .hasMessageContaining("has not ended");
    if (comm.rank() % 2 == 0) {
      while (!schedule.progress()) {
        Thread.onSpinWait();
      }
    }
    comm.barrier();
    comm.send(next(comm), Region.of(new int[] {3}));
    schedule.await();
    other.await();
    assertThat(in).containsExactly(1, 2, 3);
  }

  public static void mistakesAreNamedAndLeaveTheRanksInStep(Communicator comm) {
    Region memory = Region.of(new int[4]);
    assertThatThrownBy(() -> Schedule.create().appendSend(comm, comm.size(), memory))
        .hasMessageContaining("peer is " + comm.size());
    Schedule overlapping =
        Schedule.create()
            .appendSend(comm, 0, memory.slice(0, 2))
            .appendReceive(comm, 0, memory.slice(1, 2));
    assertThatThrownBy(overlapping::start).hasMessageContaining("overlap");

    Schedule disagreeing =
        Schedule.create()
            .appendSend(comm, next(comm), memory.slice(0, 1))
            .appendReceive(comm, previous(comm), memory.slice(1, 2));
    for (int round = 0; round < 2; round++) {
      assertThatThrownBy(disagreeing::execute)
          .isInstanceOf(CommunicationException.class)
          .hasMessageContainingAll("sends 1 int in a schedule", "expects 2 ints");
    }
  }
}
