package dev.ballast.transport.wire;

import dev.ballast.transport.engine.Transfer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sends that wait for an answer, each under a small number that the answer repeats. */
final class Offers {
  private @Nullable Transfer[] sends = {};
  private int[] freeHandles = {};
  private int free;

  int add(Transfer send) {
    if (free == 0) {
      grow();
    }
    int handle = freeHandles[--free];
    sends[handle] = send;
    return handle;
  }

  Transfer remove(int handle) {
    Transfer send = Objects.requireNonNull(sends[handle]);
    sends[handle] = null;
    freeHandles[free++] = handle;
    return send;
  }

  /** Fails the offers to a rank that will not answer. */
  void abandon(int peer) {
    for (int handle = 0; handle < sends.length; handle++) {
      Transfer send = sends[handle];
      if (send != null && send.destination() == peer) {
        remove(handle).abandon();
      }
    }
  }

  private void grow() {
    int taken = sends.length;
    sends = Arrays.copyOf(sends, Math.max(8, 2 * taken));
    freeHandles = new int[sends.length];
    for (int handle = taken; handle < sends.length; handle++) {
      freeHandles[free++] = handle;
    }
  }
}
