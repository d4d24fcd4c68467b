package dev.ballast.contract.launch;

import dev.ballast.contract.Fork.Transport;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class OnMpichTest extends OnProcesses {
  OnMpichTest() {
    super(Transport.MPICH);
  }
}
