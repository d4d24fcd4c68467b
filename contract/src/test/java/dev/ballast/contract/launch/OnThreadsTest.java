package dev.ballast.contract.launch;

import dev.ballast.contract.Fork.Transport;

class OnThreadsTest extends OnAnyTransport {
  OnThreadsTest() {
    super(Transport.THREADS);
  }
}
