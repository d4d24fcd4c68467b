package dev.ballast.plan;

import static dev.ballast.plan.SlotMap.keyOf;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntMaps;
import java.util.Arrays;
import java.util.Iterator;
import java.util.OptionalLong;

/**
 * The entries of a {@link Directory} whose home is this rank. A map gives each id a slot in flat
 * arrays. Slots are looked up in one loop and used in another, so that cache misses overlap.
 *
 * <p>New ids take the slots after the last, and removed ones leave holes. Repacking closes the
 * holes and gives memory back, seldom enough that a call costs by its own size on average.
 */
final class DirectoryShard {
  static final int ABSENT = -1;

  /** The ints in a slot, and their order. */
  static final int FIELDS = 3;

  static final int OWNER = 0;
  static final int LOCAL_INDEX = 1;
  static final int PART = 2;

  private final SlotMap slotOf = new SlotMap();
  private final int payloadBytes;
  private final int mostSlots;
  private int[] fields = {};
  private byte[] payloads = {};

  /** A bit for each slot, all clear between calls. */
  private long[] marks = {};

  private int slotsMade;

  DirectoryShard(int payloadBytes) {
    this.payloadBytes = payloadBytes;
    mostSlots = (Integer.MAX_VALUE - Long.BYTES) / Math.max(FIELDS, payloadBytes);
    slotOf.defaultReturnValue(ABSENT);
  }

  int size() {
    return slotOf.size();
  }

  int capacity() {
    return fields.length / FIELDS;
  }

  /** Returns each id's slot, or {@link #ABSENT}. Slots hold until ids are admitted or removed. */
  int[] find(long[] ids) {
    int[] slots = new int[ids.length];
    for (int i = 0; i < ids.length; ) {
      for (int end = slotOf.readAhead(ids, i); i < end; i++) {
        slots[i] = slotOf.get(keyOf(ids[i]));
      }
    }
    return slots;
  }

  /** Returns each id's slot, making one without an owner where there is none. */
  int[] admit(long[] ids) {
    if (slotsMade > size() && ids.length > capacity() - slotsMade) {
      repack();
    }
    int[] slots = size() == 0 ? allAbsent(ids.length) : find(ids);
    int newcomers = 0;
    for (int slot : slots) {
      newcomers += slot == ABSENT ? 1 : 0;
    }
    makeRoom(newcomers);
    for (int i = 0; i < ids.length && newcomers > 0; ) {
      for (int end = slotOf.readAhead(ids, i); i < end; i++) {
        if (slots[i] == ABSENT) {
          slots[i] = add(ids[i]);
        }
      }
    }
    return slots;
  }

  private static int[] allAbsent(int count) {
    int[] slots = new int[count];
    Arrays.fill(slots, ABSENT);
    return slots;
  }

  private void makeRoom(int newcomers) {
    long needed = (long) slotsMade + newcomers;
    if (needed > mostSlots) {
      throw new IllegalArgumentException(
          needed
              + " entries would have this rank as their home, but it holds at most "
              + mostSlots);
    }
    if (needed > capacity()) {
      int grown = (int) Math.max(needed, withHeadroom(capacity()));
      replaceArrays(
          Arrays.copyOf(fields, grown * FIELDS), Arrays.copyOf(payloads, grown * payloadBytes));
    }
    slotOf.ensureCapacity(size() + newcomers);
  }

  private int withHeadroom(int slots) {
    return Math.min(mostSlots, slots + slots / 2);
  }

  /** Changes nothing if it runs out of memory. */
  private void replaceArrays(int[] newFields, byte[] newPayloads) {
    marks = new long[newFields.length / FIELDS / Long.SIZE + 1];
    fields = newFields;
    payloads = newPayloads;
  }

  private int add(long id) {
    int earlier = slotOf.putIfAbsent(keyOf(id), slotsMade);
    if (earlier != ABSENT) {
      return earlier;
    }
    fields[FIELDS * slotsMade + OWNER] = ABSENT;
    fields[FIELDS * slotsMade + PART] = ABSENT;
    return slotsMade++;
  }

  /** Returns the least id that occurs twice. */
  OptionalLong leastRepeat(long[] ids, int[] slots) {
    boolean repeated = false;
    long least = Long.MAX_VALUE;
    for (int i = 0; i < slots.length; i++) {
      int word = slots[i] / Long.SIZE;
      long bit = 1L << slots[i];
      if ((marks[word] & bit) != 0) {
        repeated = true;
        least = Math.min(least, ids[i]);
      }
      marks[word] |= bit;
    }
    for (int slot : slots) {
      marks[slot / Long.SIZE] = 0;
    }
    return repeated ? OptionalLong.of(least) : OptionalLong.empty();
  }

  /** Takes back what {@link #admit} added for an update that is not going ahead. */
  void dropOwnerless(long[] ids) {
    for (long id : ids) {
      int slot = slotOf.get(keyOf(id));
      if (slot != ABSENT && fields[FIELDS * slot + OWNER] == ABSENT) {
        slotOf.remove(keyOf(id));
      }
    }
    repackIfSparse();
  }

  void remove(long[] ids) {
    for (long id : ids) {
      slotOf.remove(keyOf(id));
    }
    repackIfSparse();
  }

  private void repackIfSparse() {
    if (size() < capacity() / 2) {
      try {
        repack();
      } catch (OutOfMemoryError noRoomForACopy) {
        // The entries are whole as they lie, and the next removal tries again.
      }
    }
  }

  private void repack() {
    int[] oldFields = fields;
    byte[] oldPayloads = payloads;
    int capacity = withHeadroom(size());
    slotOf.trim();
    Iterator<Long2IntMap.Entry> entries = Long2IntMaps.fastIterator(slotOf);
    replaceArrays(new int[capacity * FIELDS], new byte[capacity * payloadBytes]);
    for (slotsMade = 0; entries.hasNext(); slotsMade++) {
      int old = entries.next().setValue(slotsMade);
      System.arraycopy(oldFields, old * FIELDS, fields, slotsMade * FIELDS, FIELDS);
      System.arraycopy(
          oldPayloads, old * payloadBytes, payloads, slotsMade * payloadBytes, payloadBytes);
    }
  }

  void write(int field, int[] slots, int[] values) {
    for (int i = 0; i < slots.length; i++) {
      fields[FIELDS * slots[i] + field] = values[i];
    }
  }

  /** Returns one field of each slot, or {@link #ABSENT}. */
  int[] read(int field, int[] slots) {
    int[] values = new int[slots.length];
    for (int i = 0; i < slots.length; i++) {
      values[i] = slots[i] == ABSENT ? ABSENT : fields[FIELDS * slots[i] + field];
    }
    return values;
  }

  void writePayloads(int[] slots, byte[] values) {
    for (int i = 0; i < slots.length; i++) {
      System.arraycopy(values, i * payloadBytes, payloads, slots[i] * payloadBytes, payloadBytes);
    }
  }

  /** Fills in the payloads of the slots that are not absent. */
  void readPayloads(int[] slots, byte[] values) {
    for (int i = 0; i < slots.length && payloadBytes > 0; i++) {
      if (slots[i] != ABSENT) {
        System.arraycopy(payloads, slots[i] * payloadBytes, values, i * payloadBytes, payloadBytes);
      }
    }
  }
}
