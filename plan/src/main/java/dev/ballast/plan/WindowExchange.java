package dev.ballast.plan;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.Signature;
import dev.ballast.transport.engine.ThreadGuard;
import dev.ballast.transport.memory.Aliasing;
import dev.ballast.transport.memory.View;
import java.util.Arrays;
import java.util.List;

/**
 * Fetches windows of elements that are kept in one global order, as an adaptive mesh on a
 * space-filling curve does after it has refined and moved its ranges.
 *
 * <p>Each rank owns a consecutive range of the old elements, in rank order, and needs the window
 * {@code [first, last]} of them. Windows may overlap, and one with {@code last < first} is empty.
 * Value v of element e of variable k lies at {@code v + values * (e + elements * k)}, where {@code
 * elements} is the size of the range or of the window. Messages go straight from and into that
 * memory, one for each peer and variable, and each entry of the window is written exactly once.
 *
 * <p>All ranks start their exchanges in the same order, those with empty windows too, but do not
 * synchronise. It carries one exchange at a time, belongs to its rank's thread, and needs no
 * closing. Its counts are local.
 */
public final class WindowExchange {
  private static final String KIND = "window";
  private static final int MOST_VARIABLES = 1 << 20;

  private final Group group;
  private final long channel;
  private final String name;
  private final Batch batch;
  private Windows windows;
  private int ticket;
  private long messagesSent;
  private long messagesReceived;
  private long bytesSent;
  private long bytesReceived;
  private long remoteElements;

  private WindowExchange(Group group, Windows windows, PlanOptions options) {
    this.group = group;
    this.windows = windows;
    channel = group.newChannel();
    name = group.newName("window exchange");
    batch = new Batch("window exchange", name, group, options, KIND);
  }

  /**
   * Collective: makes an exchange. A bad argument on one rank throws on all.
   *
   * @param owned the number of elements in this rank's range
   */
  public static WindowExchange create(Communicator comm, long owned, long first, long last) {
    return create(comm, owned, first, last, PlanOptions.defaults());
  }

  /** Collective: as {@link #create(Communicator, long, long, long)}, with options. */
  public static WindowExchange create(
      Communicator comm, long owned, long first, long last, PlanOptions options) {
    Group group = Group.of(comm);
    try (CollectiveCall call = group.begin("WindowExchange.create")) {
      group.check(() -> Arguments.notNull("options", options).check(group, KIND));
      return new WindowExchange(group, Windows.agree(group, owned, first, last), options);
    }
  }

  /** Collective: sets the ranges and windows of the next exchanges. The counts go on. */
  public void setRanges(long owned, long first, long last) {
    try (CollectiveCall call = group.begin("WindowExchange.setRanges", "window exchanges", name)) {
      group.check(batch::requireIdle);
      windows = Windows.agree(group, owned, first, last);
    }
  }

  /**
   * Starts an exchange of variables that follow each other in one region. Both regions are
   * contiguous and apart, and belong to the exchange until it ends.
   *
   * @param values the values of one variable in one element
   */
  public void start(Region old, int values, int variables, Region window) {
    requireCounts(values, variables);
    start(
        slices("old", old, windows.owned(), values, variables),
        values,
        slices("window", window, windows.wanted(), values, variables));
  }

  /** As {@link #start(Region, int, int, Region)}, with a region for each variable. */
  public void start(Region[] old, int values, Region[] window) {
    requireCounts(values, Arguments.notNull("old", old).length);
    if (Arguments.notNull("window", window).length != old.length) {
      throw new IllegalArgumentException(
          "old has " + old.length + " variables, but window has " + window.length);
    }
    View[] from = new View[old.length];
    View[] to = new View[old.length];
    for (int variable = 0; variable < old.length; variable++) {
      from[variable] = slices("old", old[variable], windows.owned(), values, 1)[0];
      to[variable] = slices("window", window[variable], windows.wanted(), values, 1)[0];
      Arguments.sameType(from[variable], to[variable].requireWritable("window"));
    }
    try (ThreadGuard guard = batch.enter()) {
      batch.clear();
      Aliasing.requireApart(List.of(from), List.of(to));
      post(from, values, to);
      copyLocal(from, values, to);
    }
  }

  private static void requireCounts(int values, int variables) {
    Arguments.notNegative("values", values);
    if (Arguments.notNegative("variables", variables) > MOST_VARIABLES) {
      throw new IllegalArgumentException("variables is " + variables + ", above " + MOST_VARIABLES);
    }
  }

  private static View[] slices(
      String argument, Region region, long elements, int values, int variables) {
    View whole = View.of(region, argument).requireContiguous(argument);
    if (variables > 0) {
      // In two steps, so that the product of all three cannot overflow unnoticed.
      Arguments.holding(argument, whole, elements, values);
      Arguments.holding(argument, whole, elements * values, variables);
    }
    View[] slices = new View[variables];
    Arrays.setAll(slices, k -> whole.slice(k * elements * values, elements * values));
    return slices;
  }

  private void post(View[] old, int values, View[] window) {
    int signature = Signature.WINDOW.code(old.length);
    for (Stretch run : windows.trades()) {
      for (int variable = 0; variable < old.length; variable++) {
        View message =
            batch.add(run.sending(), group, run.peer(), channel, ticket + variable, signature);
        message.set(
            run.sending() ? old[variable] : window[variable],
            run.first() * values,
            run.count() * values);
        count(run.sending(), message.bytes());
      }
    }
    // A fixed step, for a rank with nothing to trade may have given any number of variables.
    ticket += MOST_VARIABLES;
    remoteElements += windows.wanted() - windows.local();
    batch.start();
  }

  private void count(boolean sent, long bytes) {
    if (sent) {
      messagesSent++;
      bytesSent += bytes;
    } else {
      messagesReceived++;
      bytesReceived += bytes;
    }
  }

  private void copyLocal(View[] old, int values, View[] window) {
    for (int variable = 0; variable < old.length && windows.local() > 0; variable++) {
      group
          .endpoint()
          .copier()
          .copy(
              old[variable],
              windows.localInRange() * values,
              window[variable],
              windows.localInWindow() * values,
              windows.local() * values);
    }
  }

  /** Advances all of this rank's exchanges without blocking, and tells whether this one is done. */
  public boolean progress() {
    return batch.test();
  }

  /** Waits until the window is filled and the others have been served. */
  public void end() {
    batch.await();
  }

  /** Returns the messages to other ranks, over all exchanges started so far. */
  public long messagesSent() {
    return messagesSent;
  }

  /** Returns the messages from other ranks, over all exchanges started so far. */
  public long messagesReceived() {
    return messagesReceived;
  }

  /** Returns the size of all {@link #messagesSent}. */
  public long bytesSent() {
    return bytesSent;
  }

  /** Returns the size of all {@link #messagesReceived}. */
  public long bytesReceived() {
    return bytesReceived;
  }

  /** Returns the elements fetched from other ranks: once an exchange, whatever the variables. */
  public long remoteElements() {
    return remoteElements;
  }
}
