package dev.ballast.contract.launch;

import dev.ballast.contract.Fork.Transport;

class OnNiodevTest extends OnMpj {
  OnNiodevTest() {
    super(Transport.NIODEV);
  }
}
