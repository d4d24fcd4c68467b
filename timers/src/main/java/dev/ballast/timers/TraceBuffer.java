package dev.ballast.timers;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One rank's trace events, in the order of their starts. An event takes its place when it begins,
 * so a full buffer still has the timers around everything that it kept.
 *
 * <p>Events nest, as trace viewers demand. Where timers overlap instead, the later one's event is
 * cut in two at the earlier one's stop.
 */
final class TraceBuffer {
  static final int MAX_CAPACITY = 10_000_000;

  // The fields of an event.
  private static final int NAME = 0;
  private static final int START = 1;
  private static final int END = 2;
  private static final int SENT = 3;
  private static final int RECEIVED = 5;
  private static final int FIELDS = 7;

  private static final int DROPPED = -1;

  private final int capacity;
  private final long startedAt;
  private final Map<String, Integer> nameIndices = new LinkedHashMap<>();
  private long[] events = {};
  private int size;
  private long dropped;
  private long firstDroppedAt;

  /** For each running timer, outermost first: its id, its name, and its event's place. */
  private int[] openIds = new int[8];

  private String[] openNames = new String[8];
  private int[] openPlaces = new int[8];
  private int depth;

  /** Takes what {@link #replay} finds. Times are readings of the recording rank's clock. */
  interface Listener {
    void event(String name, long start, long end, Traffic traffic) throws IOException;

    void dropped(long count, long since) throws IOException;
  }

  TraceBuffer(int capacity, long now) {
    if (capacity < 0 || capacity > MAX_CAPACITY) {
      throw new IllegalArgumentException(
          "a trace holds 0 to " + MAX_CAPACITY + " events a rank, not " + capacity);
    }
    this.capacity = capacity;
    startedAt = now;
  }

  long startedAt() {
    return startedAt;
  }

  long dropped() {
    return dropped;
  }

  void begin(int id, String name, long now) {
    if (depth == openIds.length) {
      openIds = Arrays.copyOf(openIds, 2 * depth);
      openNames = Arrays.copyOf(openNames, 2 * depth);
      openPlaces = Arrays.copyOf(openPlaces, 2 * depth);
    }
    openIds[depth] = id;
    openNames[depth] = name;
    openPlaces[depth++] = append(name, now);
  }

  void end(int id, long now) {
    int level = levelOf(id);
    int oldDepth = depth;
    endFrom(level, now);
    depth = level;
    for (int inner = level + 1; inner < oldDepth; inner++) {
      begin(openIds[inner], openNames[inner], now);
    }
  }

  /** Adds to a running timer's event. */
  void count(int id, boolean sent, long messages, long bytes) {
    int place = openPlaces[levelOf(id)];
    if (place != DROPPED) {
      int field = place + (sent ? SENT : RECEIVED);
      events[field] += messages;
      events[field + 1] += bytes;
    }
  }

  private int levelOf(int id) {
    int level = depth - 1;
    while (openIds[level] != id) {
      level--;
    }
    return level;
  }

  private void endFrom(int outermost, long now) {
    for (int level = outermost; level < depth; level++) {
      if (openPlaces[level] != DROPPED) {
        events[openPlaces[level] + END] = now;
      }
    }
  }

  private int append(String name, long now) {
    if (size == capacity) {
      if (dropped++ == 0) {
        firstDroppedAt = now;
      }
      return DROPPED;
    }
    int place = size * FIELDS;
    if (place == events.length) {
      events = Arrays.copyOf(events, Math.min(capacity, Math.max(256, 2 * size)) * FIELDS);
    }
    if (!nameIndices.containsKey(name)) {
      nameIndices.put(name, nameIndices.size());
    }
    events[place + NAME] = nameIndices.get(name);
    events[place + START] = now;
    size++;
    return place;
  }

  /** Returns the events so far, for {@link #replay}. Those still running end now. */
  byte[] snapshot(long now) {
    endFrom(0, now);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(nameIndices.size());
      for (String name : nameIndices.keySet()) {
        out.writeUTF(name);
      }
      out.writeInt(size);
      for (int field = 0; field < size * FIELDS; field++) {
        out.writeLong(events[field]);
      }
      out.writeLong(dropped);
      out.writeLong(firstDroppedAt);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static void replay(byte[] snapshot, Listener listener) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(snapshot));
    String[] names = new String[in.readInt()];
    for (int index = 0; index < names.length; index++) {
      names[index] = in.readUTF();
    }
    for (int left = in.readInt(); left > 0; left--) {
      listener.event(names[(int) in.readLong()], in.readLong(), in.readLong(), Traffic.read(in));
    }
    long dropped = in.readLong();
    if (dropped > 0) {
      listener.dropped(dropped, in.readLong());
    }
  }
}
