package dev.ballast.transport.mpi;

import dev.ballast.transport.memory.Copier;
import dev.ballast.transport.memory.View;
import dev.ballast.transport.wire.Header;
import dev.ballast.transport.wire.Link;
import java.util.Arrays;

/**
 * A ring of receives that take frames from any rank. MPI matches them in the order of their
 * posting, so reading them in that order keeps each sender's.
 */
final class FrameInbox implements Link.Payload {
  static final int TAG = 1;
  static final int LONGEST_FRAME = 16 << 10;

  private static final int RING = 8;

  private final Mpi mpi;
  private final Copier copier;
  private final Header header = new Header();
  private final Slot[] slots = new Slot[RING];
  private final long[] requests = new long[RING];
  private int oldest;
  private int posted;
  private Slot delivering;

  FrameInbox(Mpi mpi, Copier copier) {
    this.mpi = mpi;
    this.copier = copier;
    Arrays.setAll(slots, unused -> new Slot(LONGEST_FRAME));
    delivering = slots[0];
  }

  /** Delivers the frames that have come, a ring's worth at most, and tells whether any had. */
  boolean deliverTo(Link.Inbox inbox) {
    // Done here, not after a delivery, so that it overlaps with the wait for the next frame.
    for (; posted < RING; posted++) {
      int place = (oldest + posted) % RING;
      requests[place] = mpi.receiveFromAny(slots[place].address(), LONGEST_FRAME, TAG);
    }
    while (posted > 0 && mpi.test(requests[oldest])) {
      delivering = slots[oldest];
      oldest = (oldest + 1) % RING;
      posted--;
      header.read(delivering.bytes(), 0);
      inbox.deliver(mpi.source(), header, this);
    }
    return posted < RING;
  }

  @Override
  public void copyTo(View target) {
    View frame = delivering.as(target.type());
    copier.copy(frame, Header.BYTES / target.type().bytes(), target, 0, target.length());
  }

  void close() {
    for (; posted > 0; posted--) {
      mpi.cancel(requests[(oldest + posted - 1) % RING]);
    }
    Arrays.stream(slots).forEach(Slot::close);
  }
}
