package dev.ballast.transport.threads;

import dev.ballast.transport.engine.Transfer;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What the other threads see of one rank. */
final class Seat {
  final int rank;
  final Thread thread;
  final Sleeper sleeper;
  final Mailbox mailbox = new Mailbox();
  final Announcements announcements = new Announcements();

  /** What the rank last went to sleep for. */
  volatile @Nullable Transfer awaited;

  /** Whether its body has returned. */
  volatile boolean returned;

  Seat(int rank, Runnable task, AtomicInteger ranksAwake) {
    this.rank = rank;
    thread = new Thread(task, "ballast-rank-" + rank);
    thread.setDaemon(true);
    sleeper = new Sleeper(ranksAwake);
  }
}
