package dev.ballast.plan;

import dev.ballast.timers.Timer;
import dev.ballast.transport.Request;
import dev.ballast.transport.engine.Endpoint;
import dev.ballast.transport.engine.Exchange;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.ThreadGuard;
import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.memory.View;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a list of messages straight from and into the user's memory, one list at a time. Receives go
 * through a sliding window and sends are never held back, so the receive limit is kept without any
 * agreement between ranks.
 */
final class Batch implements Request {
  private final String owner;
  private final Endpoint endpoint;
  private final Exchange exchange;
  private final int receiveLimit;
  private final @Nullable Meter meter;

  /** The messages that the meter is to count, once the caller has pointed them. */
  private final List<Transfer> remote = new ArrayList<>();

  private boolean running;

  /**
   * Makes one for the rank that a group belongs to.
   *
   * @param owner what errors call it
   * @param name what tells it from others of its kind, or empty
   * @param kind what timers call it
   */
  Batch(String owner, String name, Group group, PlanOptions options, String kind) {
    this.owner = owner;
    endpoint = group.endpoint();
    exchange = new Exchange(endpoint, name);
    receiveLimit = options.receiveLimit(group);
    meter = options.meter(kind);
  }

  @Nullable ThreadGuard enter() {
    return endpoint.enter();
  }

  void requireIdle() {
    if (running) {
      throw new IllegalStateException("the " + owner + " has been started, and has not ended");
    }
  }

  /** Begins a new list. The caller is in the endpoint from here to {@link #start}. */
  void clear() {
    requireIdle();
    exchange.clear();
    remote.clear();
  }

  /** Appends a message, and returns its memory for the caller to point. */
  View add(boolean sending, Group group, int peer, long channel, int ticket, int signature) {
    int other = group.jobRank(peer);
    Transfer transfer =
        sending
            ? exchange.addSend(other, channel, ticket, signature)
            : exchange.addReceive(other, channel, ticket, signature);
    if (meter != null && peer != group.rank()) {
      remote.add(transfer);
    }
    return transfer.data();
  }

  void start() {
    try (Timer.Scope posting = Meter.posting(meter)) {
      for (int i = 0; meter != null && i < remote.size(); i++) {
        meter.count(remote.get(i).sending(), 1, remote.get(i).data().bytes());
      }
      running = true;
      exchange.start(receiveLimit);
    }
  }

  @Override
  public boolean test() {
    try (ThreadGuard guard = enter()) {
      try {
        return !running || exchange.test();
      } finally {
        settle();
      }
    }
  }

  @Override
  public void await() {
    if (!running) {
      return;
    }
    try (ThreadGuard guard = enter()) {
      try (Timer.Scope waiting = Meter.waiting(meter)) {
        exchange.await();
      } finally {
        settle();
      }
    }
  }

  /** A list whose messages disagreed has ended too, and may be run again. */
  private void settle() {
    if (running && exchange.ended()) {
      running = false;
      exchange.releaseMemory();
    }
  }
}
