package dev.ballast.plan;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.engine.Signature;
import dev.ballast.transport.engine.ThreadGuard;
import dev.ballast.transport.engine.Tickets;
import dev.ballast.transport.memory.Aliasing;
import dev.ballast.transport.memory.View;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A list of sends and receives, each a peer and a region, to be run as often as needed.
 *
 * <pre>{@code
 * Schedule schedule = Schedule.create()
 *     .appendReceive(row, left, Region.of(field).box(shape, ghostCorner, face))
 *     .appendSend(row, right, Region.of(field).box(shape, edgeCorner, face));
 * schedule.execute();
 * }</pre>
 *
 * <p>Nothing here is collective. Between two ranks of a communicator, the n-th send of any schedule
 * meets the n-th receive of any schedule, in the order of starting and then of the list. They never
 * meet the communicator's other messages. Each pair must agree on type and length.
 *
 * <p>The regions belong to the schedule from {@link #start} until {@link #await} returns or {@link
 * #progress} returns true. A schedule belongs to its rank's thread.
 */
public final class Schedule {
  private static final Logger LOG = LoggerFactory.getLogger(Schedule.class);

  private record Entry(boolean sending, Group group, int peer, View data) {
    @Override
    public String toString() {
      return group + (sending ? " sends to " : " receives from ") + peer + ": " + data;
    }
  }

  private final PlanOptions options;
  private final ArrayDeque<Entry> entries = new ArrayDeque<>();
  private boolean knownApart;

  /** Null until an entry tells which rank this is. */
  private @Nullable Batch batch;

  private Schedule(PlanOptions options) {
    this.options = options;
  }

  /** Returns an empty schedule. */
  public static Schedule create() {
    return create(PlanOptions.defaults());
  }

  /** Returns an empty schedule. Under a receive limit, it posts its receives in list order. */
  public static Schedule create(PlanOptions options) {
    return new Schedule(Arguments.notNull("options", options));
  }

  /** Adds a send at the end, and returns this schedule. */
  public Schedule appendSend(Communicator comm, int peer, Region data) {
    entries.addLast(admit(true, comm, peer, data));
    return this;
  }

  /** Adds a receive at the end, and returns this schedule. */
  public Schedule appendReceive(Communicator comm, int peer, Region data) {
    entries.addLast(admit(false, comm, peer, data));
    return this;
  }

  /** Adds a send at the front, and returns this schedule. */
  public Schedule prependSend(Communicator comm, int peer, Region data) {
    entries.addFirst(admit(true, comm, peer, data));
    return this;
  }

  /** Adds a receive at the front, and returns this schedule. */
  public Schedule prependReceive(Communicator comm, int peer, Region data) {
    entries.addFirst(admit(false, comm, peer, data));
    return this;
  }

  private Entry admit(boolean sending, Communicator comm, int peer, Region data) {
    Group group = Group.of(comm);
    View view = View.of(data, "data");
    Entry entry =
        new Entry(
            sending,
            group,
            group.requireRank("peer", peer),
            sending ? view : view.requireWritable("data"));
    if (batch == null) {
      batch = new Batch("schedule", "", group, options, "schedule");
    } else if (!group.endpoint().equals(entries.getFirst().group.endpoint())) {
      throw new IllegalArgumentException(
          "comm belongs to another rank or job than the schedule's other entries");
    }
    batch.requireIdle();
    knownApart = false;
    return entry;
  }

  /** Returns the number of entries. */
  public int size() {
    return entries.size();
  }

  /**
   * Posts the receives, then the sends, and returns without waiting.
   *
   * @throws IllegalArgumentException before anything is posted, if a receive overlaps another entry
   * @throws IllegalStateException if it is still running
   */
  public void start() {
    if (batch != null) {
      try (ThreadGuard guard = batch.enter()) {
        post(batch);
      }
    }
  }

  private void post(Batch batch) {
    batch.clear();
    if (!knownApart) {
      Aliasing.requireApart(regions(true), regions(false));
      knownApart = true;
    }
    boolean logging = LOG.isTraceEnabled();
    for (Entry entry : entries) {
      Tickets tickets = entry.group.scheduleTickets();
      int ticket = entry.sending ? tickets.nextSend(entry.peer) : tickets.nextReceive(entry.peer);
      batch
          .add(
              entry.sending,
              entry.group,
              entry.peer,
              tickets.channel(),
              ticket,
              Signature.SCHEDULE.code())
          .set(entry.data);
      if (logging) {
        LOG.trace("{}", entry);
      }
    }
    batch.start();
  }

  private List<View> regions(boolean sent) {
    return entries.stream().filter(entry -> entry.sending == sent).map(Entry::data).toList();
  }

  /** Advances all of this rank's exchanges without blocking, and tells whether this one is done. */
  public boolean progress() {
    return batch == null || batch.test();
  }

  /** Waits until it is done. If it is not running, this returns at once. */
  public void await() {
    if (batch != null) {
      batch.await();
    }
  }

  /** Starts it and waits. */
  public void execute() {
    start();
    await();
  }

  /** Returns a heading, and a line for each entry in list order. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("schedule of " + size());
    text.append(size() == 1 ? " entry" : " entries");
    int place = 0;
    for (Entry entry : entries) {
      text.append("\n  ").append(place++).append(". ").append(entry);
    }
    return text.toString();
  }
}
