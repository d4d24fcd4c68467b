package dev.ballast.plan;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.engine.Exchange;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.LibraryAllToAll;
import dev.ballast.transport.memory.View;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lets a throttled route use an MPI library's own Alltoallv. That call blocks and checks nothing,
 * so the ranks vote first. It is used only if all are in a blocking Do, with the same type and
 * width, and with counts that fit. The votes go round by Bruck's all-gather, one receive at a time.
 */
final class LibraryFallback {
  private static final long NO = -1;

  private final Group group;
  private final LibraryAllToAll library;
  private final long channel;
  private final Exchange ballot;
  private final long[] votes;
  private final View allVotes;

  /** Ranks that post never read the votes, so all their exchanges in flight can share these. */
  private final View refusals;

  private final View[] sends;
  private final View[] receives;

  private LibraryFallback(Group group, LibraryAllToAll library, String route) {
    this.group = group;
    this.library = library;
    channel = group.newChannel();
    ballot = new Exchange(group.endpoint(), route);
    votes = new long[group.size()];
    allVotes = View.ofArray(ElementType.LONG, votes, votes.length);
    long[] no = new long[2 * votes.length];
    Arrays.fill(no, NO);
    refusals = View.ofArray(ElementType.LONG, no, no.length);
    sends = new View[votes.length];
    receives = new View[votes.length];
    Arrays.setAll(sends, rank -> new View());
    Arrays.setAll(receives, rank -> new View());
  }

  /** Returns one if the transport has such a call and the group is the whole job. */
  static @Nullable LibraryFallback of(Group group, String route) {
    LibraryAllToAll library = group.endpoint().transport().libraryAllToAll();
    boolean wholeJob = group.size() == group.endpoint().transport().size();
    return library != null && wholeJob ? new LibraryFallback(group, library, route) : null;
  }

  /** Adds this rank's vote against to the start of an exchange, and returns the stages it takes. */
  int addRefusal(Exchange exchange, int ticket) {
    return addVoting(exchange, ticket, refusals, votes.length);
  }

  /** Collective: votes, and if all agree moves everything but this rank's own share. */
  boolean exchange(int ticket, Side from, View sent, Side to, View received, int width) {
    point(sends, from, sent, width);
    point(receives, to, received, width);
    try {
      if (!allVote(ticket, library.fits(sends, receives) ? terms(sent.type(), width) : NO)) {
        return false;
      }
      library.exchange(sends, receives);
      return true;
    } finally {
      for (int rank = 0; rank < sends.length; rank++) {
        sends[rank].clear();
        receives[rank].clear();
      }
    }
  }

  private void point(View[] views, Side side, View whole, int width) {
    for (int place = 0; place < side.peers().length; place++) {
      if (side.peers()[place] != group.rank()) {
        views[group.jobRank(side.peers()[place])].set(whole, side.selections()[place], width);
      }
    }
  }

  @SuppressWarnings("EnumOrdinal") // Compared only between ranks of one job.
  private static long terms(ElementType type, int width) {
    return (long) type.ordinal() << Integer.SIZE | width;
  }

  private boolean allVote(int ticket, long vote) {
    // A vote that fails to arrive is still passed on, and must not be the last exchange's.
    Arrays.fill(votes, NO);
    votes[0] = vote;
    ballot.clear();
    addVoting(ballot, ticket, allVotes, 0);
    ballot.start();
    ballot.await();
    for (long other : votes) {
      if (other != vote) {
        return false;
      }
    }
    return vote != NO;
  }

  /** In each stage a rank passes down all the votes it has, and so doubles them. */
  private int addVoting(Exchange exchange, int ticket, View memory, int arrivalsAt) {
    int size = group.size();
    int stage = 0;
    for (int known = 1; known < size; known *= 2, stage++) {
      int count = Math.min(known, size - known);
      exchange
          .addReceive(group.jobRank((group.rank() + known) % size), channel, ticket, 1)
          .inStage(stage)
          .data()
          .set(memory, arrivalsAt + known, count);
      exchange
          .addSend(group.jobRank((group.rank() + size - known) % size), channel, ticket, 1)
          .inStage(stage)
          .data()
          .set(memory, 0, count);
    }
    return stage;
  }
}
