package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;

/**
 * Numbers the messages to and from each peer on one channel. The n-th send matches the n-th
 * receive, however late either is posted.
 */
@Internal
public final class Tickets {
  private final long channel;
  private final int peers;

  /** Sends at even places, receives at odd ones. Most groups never need it. */
  private int[] issued = {};

  Tickets(long channel, int peers) {
    this.channel = channel;
    this.peers = peers;
  }

  public long channel() {
    return channel;
  }

  /** Returns the ticket of the next send to a member. */
  public int nextSend(int peer) {
    return next(2 * peer);
  }

  /** Returns the ticket of the next receive from a member. */
  public int nextReceive(int peer) {
    return next(2 * peer + 1);
  }

  private int next(int place) {
    if (issued.length == 0) {
      issued = new int[2 * peers];
    }
    return issued[place]++;
  }
}
