package dev.ballast.transport.threads;

import dev.ballast.transport.engine.Handles;
import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.memory.Copier;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A transfer between threads. Once a long message is matched it is cut into slices, which sender
 * and receiver both claim and copy. The receive keeps the counts.
 */
final class SharedTransfer extends Transfer {
  /** Elements in a slice. It divides by every small width, so slices hold whole items. */
  private static final int SLICE = 240 * 128;

  private static final VarHandle CLAIMS =
      Handles.field(MethodHandles.lookup(), "claims", long.class);
  private static final VarHandle UNFINISHED =
      Handles.field(MethodHandles.lookup(), "unfinished", int.class);

  private volatile @Nullable SharedTransfer partner;

  /**
   * The match's number above, the unclaimed slices below. The number keeps a slow sender from
   * claiming a slice of the receive's next use.
   */
  private volatile long claims;

  @SuppressWarnings("UnusedVariable") // Read through UNFINISHED.
  private int unfinished;

  private int match;

  /** Opens the slices of this receive to claims. Either side may be reused once this returns. */
  void share(SharedTransfer send) {
    int slices = (int) ((data().length() + SLICE - 1) / SLICE);
    match = (int) (claims >>> 32) + 1;
    send.match = match;
    unfinished = slices;
    partner = send;
    send.partner = this;
    claims = (long) match << 32 | slices;
  }

  /**
   * Tells whether this side had best do the copying. The sender has the data in its cache, but two
   * cores that scatter into one array would fight over its lines.
   */
  boolean copiesFirst() {
    SharedTransfer other = partner;
    return other != null && (sending() ? other.data().contiguous() : !data().contiguous());
  }

  /** Copies the next unclaimed slice, and tells whether there was one. */
  boolean copySlice(Copier copier) {
    SharedTransfer other = partner;
    if (other == null) {
      return false;
    }
    SharedTransfer send = sending() ? this : other;
    SharedTransfer receive = sending() ? other : this;
    int unclaimed = receive.claim(match);
    if (unclaimed == 0) {
      return false;
    }
    long length = data().length();
    long at = ((length + SLICE - 1) / SLICE - unclaimed) * SLICE;
    copier.copy(send.data(), at, receive.data(), at, Math.min(SLICE, length - at));
    if ((int) UNFINISHED.getAndAdd(receive, -1) == 1) {
      send.partner = null;
      receive.partner = null;
      send.complete(null);
      receive.complete(null);
    }
    return true;
  }

  /** Takes a slice, and returns how many were unclaimed until then. */
  private int claim(int expectedMatch) {
    while (true) {
      long seen = claims;
      if ((int) (seen >>> 32) != expectedMatch || (int) seen == 0) {
        return 0;
      }
      if (CLAIMS.compareAndSet(this, seen, seen - 1)) {
        return (int) seen;
      }
    }
  }
}
