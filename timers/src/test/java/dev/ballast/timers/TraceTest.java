package dev.ballast.timers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.timers.TraceFile.Slice;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class TraceTest {
  private static final long SECOND = 1_000_000_000L;

  @Test
  void overlappingTimersBecomeNestedEventsThatAddUpToTheirTimes() {
    Ranks.run(
        1,
        comm -> {
          ManualClocks clocks = new ManualClocks();
          TimerRegistry timers = clocks.registry(comm);
          timers.timer("t0").start();
          timers.startTrace(10_000);
          Random random = new Random(7);
          for (int step = 0; step < 300; step++) {
            Timer timer = timers.timer("t" + random.nextInt(12));
            if (timer.isRunning()) {
              timer.stop();
            } else {
              timer.start();
            }
            clocks.advance(random.nextInt(3));
          }
          List<Slice> slices = TraceFile.of(timers).slices(0);
          for (int i = 0; i < slices.size(); i++) {
            Slice first = slices.get(i);
            assertThat(slices.subList(i + 1, slices.size()))
                .allMatch(
                    later ->
                        later.start() >= first.end()
                            || (later.start() >= first.start() && later.end() <= first.end()));
          }
          for (Timer timer : timers.timers()) {
            long traced =
                slices.stream()
                    .filter(slice -> slice.name().equals(timer.name()))
                    .mapToLong(slice -> slice.end() - slice.start())
                    .sum();
            assertThat(traced / 1e9).isEqualTo(timer.seconds());
          }
        });
  }

  @Test
  void clocksWithDifferentOriginsAreAligned() {
    AtomicLong trueTime = new AtomicLong();
    Ranks.run(
        3,
        comm -> {
          long origin = Long.MAX_VALUE - SECOND + comm.rank() * 987_654_321_000L;
          TimerRegistry timers = TimerRegistry.create(comm, clock -> origin + trueTime.get());
          for (int turn = 2; turn >= 0; turn--) {
            if (turn == comm.rank()) {
              timers.startTrace(10);
              timers.timer("turn").time(() -> trueTime.addAndGet(SECOND));
            }
            comm.barrier();
          }
          TraceFile trace = TraceFile.of(timers);
          for (int rank = 0; rank < 3 && comm.rank() == 0; rank++) {
            assertThat(trace.slices(rank))
                .containsExactly(new Slice("turn", (2 - rank) * SECOND, (3 - rank) * SECOND));
            assertThat(trace.lane(rank, "M").get(0)).containsEntry("args.name", "rank " + rank);
          }
        });
  }

  @Test
  void aFullBufferKeepsTheOuterTimerAndSaysWhatItDropped() {
    String odd = "\"},\\\n\0 größe \ud83d\ude00";
    Ranks.run(
        2,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          timers.startTrace(300);
          Timer inner = timers.timer("inner", TimerOptions.defaults().withClock(TimerClock.CPU));
          try (Timer.Scope outer = timers.timer(odd).scope()) {
            for (int call = 0; call < 299 + 5 * comm.rank(); call++) {
              inner.time(() -> inner.countSent(2, 64));
            }
          }
          inner.reset("renamed", TimerOptions.defaults());
          TraceFile trace = TraceFile.of(timers);
          assertThat(trace.returned()).isEqualTo(5);
          if (comm.rank() == 0) {
            assertThat(trace.otherData()).containsEntry("droppedEvents", "5");
            assertThat(trace.lane(0, "i")).isEmpty();
            assertThat(trace.lane(1, "i").get(0)).containsEntry("args.droppedEvents", "5");
            List<Slice> slices = trace.slices(1);
            Slice outer = slices.get(0);
            assertThat(outer.name()).isEqualTo(odd);
            assertThat(slices)
                .hasSize(300)
                .allMatch(slice -> slice.start() >= outer.start() && slice.end() <= outer.end());
            assertThat(trace.lane(1, "X").get(299))
                .containsEntry("name", "inner")
                .containsEntry("args.bytesSent", "64");
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 30_000})
  void aFailedWriteThrowsOnEveryRankAndCanBeRepeated(int room) {
    Ranks.run(
        4,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          timers.startTrace(1000);
          for (int call = 0; call < 300; call++) {
            timers.timer("step").time(() -> {});
          }
          OutputStream small =
              new OutputStream() {
                private int written;

                @Override
                public void write(int b) throws IOException {
                  if (written++ >= room) {
                    throw new IOException("disk full");
                  }
                }
              };
          assertThatThrownBy(() -> timers.writeTrace(small))
              .isInstanceOf(IOException.class)
              .hasMessageContaining("disk full");
          assertThat(TraceFile.of(timers).slices(3)).hasSize(comm.rank() == 0 ? 300 : 0);
        });
  }

  @Test
  void aRankWithoutATraceIsAnErrorOnAll() {
    Ranks.run(
        2,
        comm -> {
          TimerRegistry timers = TimerRegistry.create(comm);
          assertThatThrownBy(() -> timers.startTrace(-1)).hasMessageContaining("not -1");
          if (comm.rank() == 0) {
            timers.startTrace(1);
          }
          assertThatThrownBy(() -> TraceFile.of(timers))
              .isInstanceOf(IllegalStateException.class)
              .hasMessageContaining("startTrace");
        });
  }

  @Test
  void flightRecorderGetsEachCallWithItsNameAndRank(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("timers.jfr");
    try (Recording recording = new Recording()) {
      recording.start();
      Ranks.run(
          2,
          comm -> {
            Timer timer = TimerRegistry.create(comm).timer("recorded");
            timer.time(() -> {});
            timer.time(() -> Thread.sleep(20));
          });
      recording.stop();
      recording.dump(file);
    }
    List<RecordedEvent> events =
        RecordingFile.readAllEvents(file).stream()
            .filter(event -> event.getEventType().getName().equals("dev.ballast.Timer"))
            .filter(event -> event.getString("name").equals("recorded"))
            .toList();
    assertThat(events).map(event -> event.getInt("rank")).containsExactlyInAnyOrder(0, 0, 1, 1);
    assertThat(events)
        .filteredOn(event -> event.getDuration().toMillis() >= 15)
        .hasSizeGreaterThanOrEqualTo(2);
  }
}
