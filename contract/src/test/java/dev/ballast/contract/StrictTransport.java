package dev.ballast.contract;

import dev.ballast.transport.Ranks;
import dev.ballast.transport.engine.Signature;
import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.engine.Transport;
import dev.ballast.transport.threads.ThreadJob;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * The least that a transport may do. It buffers nothing, holds transfers back for a random while,
 * and throws when one exchange has too many receives posted.
 */
final class StrictTransport implements Transport {
  private record Posted(Transfer transfer, long channel, int ticket) {
    boolean stillOpen() {
      return !transfer.isComplete() && transfer.channel() == channel && transfer.ticket() == ticket;
    }
  }

  private final Transport threads;
  private final int limit;
  private final boolean declaresLimit;
  private final SplittableRandom random;
  private final ArrayDeque<Transfer> held = new ArrayDeque<>();
  private final List<Posted> receives = new ArrayList<>();

  private StrictTransport(Transport threads, int limit, boolean declaresLimit) {
    this.threads = threads;
    this.limit = limit;
    this.declaresLimit = declaresLimit;
    random = new SplittableRandom(threads.rank());
  }

  /** Runs ranks whose transport has a receive limit, or none for 0, and says so. */
  static void run(int ranks, int limit, Ranks.Body body) {
    ThreadJob.run(ranks, threads -> new StrictTransport(threads, limit, true), body);
  }

  /** Runs ranks whose transport enforces a limit that only the program knows of. */
  static void runWithHiddenLimit(int ranks, int limit, Ranks.Body body) {
    ThreadJob.run(ranks, threads -> new StrictTransport(threads, limit, false), body);
  }

  @Override
  public void post(Transfer transfer) {
    if (limit > 0 && !transfer.sending() && transfer.peer() != rank()) {
      countReceive(transfer);
    }
    held.add(transfer);
  }

  private void countReceive(Transfer transfer) {
    receives.removeIf(posted -> !posted.stillOpen() || posted.transfer().equals(transfer));
    receives.add(new Posted(transfer, transfer.channel(), transfer.ticket()));
    // A plan's exchanges share a channel, with a ticket each. Other channels carry one at a time.
    boolean oneAtATime =
        transfer.signature() < 0 && transfer.signature() != Signature.MESSAGE.code();
    long open =
        receives.stream()
            .filter(
                p ->
                    p.channel() == transfer.channel()
                        && (oneAtATime || p.ticket() == transfer.ticket()))
            .count();
    if (open > limit) {
      throw new AssertionError(open + " receives posted, over the limit of " + limit);
    }
  }

  @Override
  public boolean progress() {
    if (random.nextInt(200) == 0) {
      LockSupport.parkNanos(random.nextInt(100_000));
    }
    boolean holding = !held.isEmpty();
    while (!held.isEmpty() && random.nextBoolean()) {
      threads.post(held.remove());
    }
    return threads.progress() || holding;
  }

  @Override
  public int receiveLimit() {
    return declaresLimit ? limit : 0;
  }

  @Override
  public int rank() {
    return threads.rank();
  }

  @Override
  public int size() {
    return threads.size();
  }

  @Override
  public Transfer newTransfer() {
    return threads.newTransfer();
  }

  @Override
  public void idle(Transfer awaited, int attempts) {
    threads.idle(awaited, attempts);
  }

  @Override
  public int attemptsBeforeSleeping() {
    return threads.attemptsBeforeSleeping();
  }

  @Override
  public void requestAbort(String why) {
    threads.requestAbort(why);
  }

  @Override
  public void requireRunning() {
    threads.requireRunning();
  }
}
