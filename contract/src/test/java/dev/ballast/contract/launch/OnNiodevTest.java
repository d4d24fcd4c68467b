package dev.ballast.contract.launch;

import dev.ballast.contract.Fork.Transport;

class OnNiodevTest extends OnProcesses {
  OnNiodevTest() {
    super(Transport.NIODEV);
  }
}
