package dev.ballast.transport.threads;

import dev.ballast.transport.engine.Handles;
import dev.ballast.transport.engine.MatchTable;
import dev.ballast.transport.engine.Transfer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unmatched sends to one rank and receives by it, behind a spin lock. The lock is held for a
 * few loads and stores, and shares a cache line with what it guards.
 */
final class Mailbox extends MatchTable {
  private static final VarHandle LOCKED =
      Handles.field(MethodHandles.lookup(), "locked", int.class);
  private static final int SPINS_BEFORE_YIELDING = 64;

  private volatile int locked;

  /** Returns a transfer's other side, or leaves the transfer here unless its peer has returned. */
  @Nullable Transfer matchOrLeave(Transfer transfer, Seat peer) {
    lock();
    try {
      Transfer partner = removePartner(transfer);
      if (partner == null && peer.returned) {
        transfer.abandon();
      } else if (partner == null) {
        add(transfer);
      }
      unlock();
      return partner;
    } catch (RuntimeException | Error thrown) {
      locked = 0; // With no call, since it may be the stack that is full.
      throw thrown;
    }
  }

  /** Moves the transfers that wait for a rank into a list. */
  void removeThoseOf(int peer, List<Transfer> removed) {
    lock();
    try {
      removeIf(transfer -> transfer.peer() == peer && removed.add(transfer));
    } finally {
      locked = 0;
    }
  }

  private void lock() {
    int spins = 0;
    while (!LOCKED.compareAndSet(this, 0, 1)) {
      do {
        if (spins++ < SPINS_BEFORE_YIELDING) {
          Thread.onSpinWait();
        } else {
          Sleeper.giveWay();
        }
      } while (locked != 0);
    }
  }

  private void unlock() {
    LOCKED.setRelease(this, 0);
  }
}
