package dev.ballast.contract.launch;

import dev.ballast.contract.Fork.Transport;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class OnOpenMpiTest extends OnProcesses {
  OnOpenMpiTest() {
    super(Transport.OPEN_MPI);
  }
}
