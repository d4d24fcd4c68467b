package dev.ballast.transport.threads;

import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.engine.Transport;
import dev.ballast.transport.memory.Copier;
import dev.ballast.transport.memory.View;
import java.util.ArrayList;
import java.util.List;

/**
 * One rank among threads. Nothing is buffered: a message is copied once, from the sender's
 * selection into the receiver's. Whichever side posts second finds the other in the destination's
 * mailbox, and copies a short message there and then. A long one is shared out when they wait.
 */
final class ThreadTransport implements Transport {
  private static final int LONGEST_SHORT_MESSAGE = 512;

  /** A few microseconds. Yields follow, in case the peer is waiting for this very core. */
  private static final int SPINS = 128;

  /** A few hundred microseconds on an idle core: several times what parking costs. */
  private static final int YIELDS = 512;

  private static final int YIELDS_WHEN_CROWDED = 1;

  private final ThreadJob job;
  private final int rank;
  private final int spins;
  private final int yields;
  private final Seat seat;
  private final Copier copier = new Copier();

  /** Matched long transfers that may have slices left to claim. */
  private final List<SharedTransfer> longTransfers = new ArrayList<>();

  ThreadTransport(ThreadJob job, int rank) {
    this.job = job;
    this.rank = rank;
    boolean crowded = job.size() > Runtime.getRuntime().availableProcessors();
    this.spins = crowded ? 0 : SPINS;
    this.yields = crowded ? YIELDS_WHEN_CROWDED : YIELDS;
    this.seat = job.seat(rank);
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return job.size();
  }

  @Override
  public Transfer newTransfer() {
    return new SharedTransfer();
  }

  @Override
  public void post(Transfer transfer) {
    SharedTransfer mine = (SharedTransfer) transfer;
    Seat peer = job.seat(mine.peer());
    Mailbox mailbox = mine.sending() ? peer.mailbox : seat.mailbox;
    SharedTransfer theirs = (SharedTransfer) mailbox.matchOrLeave(mine, peer);
    if (theirs == null) {
      return;
    }
    SharedTransfer send = mine.sending() ? mine : theirs;
    SharedTransfer receive = mine.sending() ? theirs : mine;
    View sent = send.data();
    String problem = receive.disagreementWith(send);
    if (problem == null && sent.length() > LONGEST_SHORT_MESSAGE) {
      receive.share(send);
      longTransfers.add(mine);
      peer.announcements.add(theirs);
    } else {
      if (problem == null) {
        copier.copy(sent, receive.data());
      }
      theirs.complete(problem);
      mine.complete(problem);
    }
    peer.sleeper.wake();
  }

  @Override
  public boolean progress() {
    seat.announcements.takeInto(longTransfers);
    if (longTransfers.isEmpty()) {
      return false;
    }
    boolean moved = false;
    while (copyASliceOfEach(true) || copyASliceOfEach(false)) {
      seat.announcements.takeInto(longTransfers);
      moved = true;
    }
    return moved;
  }

  /**
   * Goes round the long transfers once. The messages of a plan are usually interleaved in one
   * array, so taking them in turn reads each part of it from memory once.
   */
  private boolean copyASliceOfEach(boolean preferredOnly) {
    boolean moved = false;
    int kept = 0;
    for (int i = 0; i < longTransfers.size(); i++) {
      SharedTransfer transfer = longTransfers.get(i);
      boolean passedOver = preferredOnly && !transfer.copiesFirst();
      boolean copied = !passedOver && transfer.copySlice(copier);
      if (copied) {
        job.seat(transfer.peer()).sleeper.wake();
        moved = true;
      }
      if ((passedOver || copied) && kept++ != i) {
        longTransfers.set(kept - 1, transfer);
      }
    }
    while (longTransfers.size() > kept) {
      longTransfers.remove(longTransfers.size() - 1);
    }
    return moved;
  }

  @Override
  public void idle(Transfer awaited, int attempts) {
    if (attempts < spins) {
      Thread.onSpinWait();
    } else if (attempts < spins + yields) {
      Sleeper.giveWay();
    } else if (seat.sleeper.nodOff()) {
      job.sleep(seat, awaited);
    }
  }

  @Override
  public int attemptsBeforeSleeping() {
    return spins + yields;
  }

  @Override
  public void requestAbort(String why) {
    job.abort(why, null);
  }

  @Override
  public void requireRunning() {
    job.requireRunning();
  }
}
