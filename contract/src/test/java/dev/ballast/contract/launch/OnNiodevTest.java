package dev.ballast.contract.launch;

import dev.ballast.contract.Fork.Transport;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class OnNiodevTest extends OnMpj {
  OnNiodevTest() {
    super(Transport.NIODEV);
  }
}
