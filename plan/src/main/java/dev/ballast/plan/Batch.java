package dev.ballast.plan;

import dev.ballast.transport.Request;
import dev.ballast.transport.engine.Exchange;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.memory.View;

/**
 * Runs a list of messages straight from and into the user's memory, one list at a time. Receives go
 * through a sliding window and sends are never held back, so the receive limit is kept without any
 * agreement between ranks.
 */
final class Batch implements Request {
  private final String owner;
  private final Exchange exchange;
  private final int receiveLimit;
  private boolean running;

  /** Makes one for the rank that a group belongs to; {@code owner} names it in errors. */
  Batch(String owner, Group group, PlanOptions options) {
    this.owner = owner;
    exchange = new Exchange(group.endpoint());
    receiveLimit = options.receiveLimit(group);
  }

  void requireIdle() {
    if (running) {
      throw new IllegalStateException("the " + owner + " has been started, and has not ended");
    }
  }

  /** Begins a new list. */
  void clear() {
    requireIdle();
    exchange.clear();
  }

  /** Appends a message, and returns its memory for the caller to point. */
  View add(boolean sending, Group group, int peer, long channel, int ticket, int signature) {
    int other = group.jobRank(peer);
    return sending
        ? exchange.addSend(other, channel, ticket, signature).data()
        : exchange.addReceive(other, channel, ticket, signature).data();
  }

  void start() {
    running = true;
    exchange.start(receiveLimit);
  }

  @Override
  public boolean test() {
    try {
      return !running || exchange.test();
    } finally {
      settle();
    }
  }

  @Override
  public void await() {
    try {
      if (running) {
        exchange.await();
      }
    } finally {
      settle();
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
