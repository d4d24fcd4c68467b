package dev.ballast.contract.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.contract.Fork.Result;
import dev.ballast.contract.Fork.Transport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the command promises where each rank runs the whole of {@code main}. */
abstract class OnProcesses extends OnAnyTransport {
  OnProcesses(Transport transport) {
    super(transport);
  }

  @Tag("slow")
  @Test
  void aKilledRankEndsTheJobAndIsNamed() throws Exception {
    String who = transport == Transport.SMPDEV ? "the JVM of all ranks" : "rank 1";
    assertThat(endedBy((job, rankOne) -> rankOne.destroyForcibly()).err())
        .containsOnlyOnce("was killed")
        .contains("ballast: " + who + " was killed by signal 9");
  }

  @Tag("slow")
  @Test
  void aRankEndsWhenItsParentIsKilled() throws Exception {
    endedBy((job, rankOne) -> rankOne.parent().orElseThrow().destroyForcibly());
  }

  @Tag("slow")
  @Test
  void theRanksEndWhenTheLauncherIsTerminated() throws Exception {
    assertThat(endedBy((job, rankOne) -> job.launcher().destroy()).err())
        .doesNotContain("was killed");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"THROWS_BEFORE_LAUNCH", "THROWS_AFTER_LAUNCH"})
  void aThrowOutsideLaunchFailsTheJob(Mishap mishap) throws Exception {
    assertThat(failure(mishap).err()).contains("rank 1 failed", "the mesh is tangled");
  }

  @Tag("slow")
  @Test
  void aFullHeapBeforeLaunchFailsTheJob() throws Exception {
    assertThat(failure(Mishap.FILLS_THE_HEAP_BEFORE_LAUNCH, SMALL_HEAP).err())
        // On smpdev, the others are starting MPJ in the same heap.
        .containsPattern(
            transport == Transport.SMPDEV ? "rank [012] (failed|cannot start)" : "rank 1 failed");
  }

  @Tag("slow")
  @Test
  void aLongWaitForARankToStartIsOneWarning() throws Exception {
    assertWarnsOnce(Mishap.LAUNCHES_LATE, 2, "rank 0 waits for the others to call Ranks.launch");
  }

  @Tag("slow")
  @Test
  void aReturnBeforeLaunchFailsTheJob() throws Exception {
    assertThat(failure(Mishap.RETURNS_BEFORE_LAUNCH).err()).contains("rank 1");
  }

  @Tag("slow")
  @Test
  void anExitWithStatus0InTheBodyFailsTheJob() throws Exception {
    Result result = failure(Mishap.EXITS_WITH_0);
    assertThat(result.err()).contains("ballast: rank 1 left before the job was finished");
    assertThat(result.status()).isEqualTo(1);
  }

  @Tag("slow")
  @Test
  void anExitAfterLaunchLetsTheOthersFinish() throws Exception {
    assertThat(fork(3).run(Mishap.class, Mishap.LINGERS_AFTER_LAUNCH.name()).outOnSuccess())
        .contains("rank 1 has finished");
  }
}
