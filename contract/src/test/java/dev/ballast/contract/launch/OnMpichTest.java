package dev.ballast.contract.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.contract.Fork.Transport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class OnMpichTest extends OnProcesses {
  OnMpichTest() {
    super(Transport.MPICH);
  }

  /** MPICH names no rank, and misses one that leaves with status 0 before MPI has started. */
  @Override
  @ParameterizedTest
  @EnumSource(names = "EXITS_WITH_0")
  void aRankThatLeavesQuietlyFailsTheJob(Mishap mishap) throws Exception {
    assertThat(failure(mishap).out()).contains("BAD TERMINATION");
  }
}
