package dev.ballast.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.engine.Launch;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LaunchTest {
  private static final Map<String, String> UNDER_MPIRUN = Map.of("PMI_RANK", "0");

  private static Launcher launcher(
      String property, Map<String, String> environment, String... args) {
    Properties properties = new Properties();
    if (property != null) {
      properties.setProperty("ballast.transport", property);
    }
    return Launch.launcher(args, properties, environment);
  }

  @Test
  void theStarterIsRecognisedAndThePropertyOverridesTheEnvironment() {
    assertThat(launcher(null, Map.of(), "1", "2", "3")).isEqualTo(Launcher.NONE);
    assertThat(launcher(null, Map.of(), "1", "4", "smpdev", "input")).isEqualTo(Launcher.MPJ);
    assertThat(launcher(null, UNDER_MPIRUN)).isEqualTo(Launcher.MPI);
    assertThat(launcher("threads", UNDER_MPIRUN)).isEqualTo(Launcher.NONE);
    assertThat(launcher("mpi", Map.of())).isEqualTo(Launcher.MPI);
    assertThatThrownBy(() -> launcher("pigeons", Map.of())).hasMessageContaining("\"pigeons\"");
  }

  @Test
  void onThreadsEachRankGetsItsOwnCopyOfTheArguments() {
    AtomicInteger ranks = new AtomicInteger();
    Ranks.launch(
        new String[] {"a"},
        (comm, args) -> {
          args[0] += comm.rank();
          comm.barrier();
          assertThat(args).containsExactly("a" + comm.rank());
          ranks.incrementAndGet();
        });
    assertThat(ranks).hasValue(Runtime.getRuntime().availableProcessors());
  }

  @Test
  void aMissingAdapterIsNamed() {
    assertThatThrownBy(() -> Ranks.launch(new String[] {"0", "1", "smpdev"}, (comm, args) -> {}))
        .hasMessageContaining("ballast-transport-mpj");
  }
}
