package dev.ballast.contract.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.contract.Fork.Transport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the command promises where it starts the ranks' JVMs itself. */
abstract class OnMpj extends OnProcesses {
  OnMpj(Transport transport) {
    super(transport);
  }

  @Tag("slow")
  @Test
  void anExitBeforeLaunchFailsTheJob() throws Exception {
    assertThat(failure(Mishap.EXITS_BEFORE_LAUNCH).err()).contains("rank 1 left before");
  }
}
