package dev.ballast.transport.threads;

import dev.ballast.transport.engine.Handles;
import dev.ballast.transport.engine.MatchTable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The unmatched sends to one rank and receives by it, behind a spin lock. The lock is held for a
 * few loads and stores, and shares a cache line with what it guards.
 */
final class Mailbox extends MatchTable {
  private static final VarHandle LOCKED =
      Handles.field(MethodHandles.lookup(), "locked", int.class);
  private static final int SPINS_BEFORE_YIELDING = 64;

  private volatile int locked;

  void lock() {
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

  void unlock() {
    LOCKED.setRelease(this, 0);
  }
}
