package dev.ballast.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalLong;

/**
 * The entries of a {@link Directory} whose home is this rank. A map gives each id a slot in flat
 * arrays. Slots are looked up in one loop and used in another, so that cache misses overlap.
 */
final class Shelf {
  static final int ABSENT = -1;

  /** The ints in a slot, and their order. */
  static final int FIELDS = 3;

  static final int OWNER = 0;
  static final int LOCAL_INDEX = 1;
  static final int PART = 2;

  private final Long2IntOpenHashMap slotOf = new Long2IntOpenHashMap();
  private final IntArrayList freeSlots = new IntArrayList();
  private final int payloadBytes;
  private int[] fields = {};
  private byte[] payloads = {};
  private int slotsMade;

  Shelf(int payloadBytes) {
    this.payloadBytes = payloadBytes;
    slotOf.defaultReturnValue(ABSENT);
  }

  int size() {
    return slotOf.size();
  }

  /** Returns each id's slot, or {@link #ABSENT}. */
  int[] find(long[] ids) {
    int[] slots = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      slots[i] = slotOf.get(ids[i]);
    }
    return slots;
  }

  /** Returns each id's slot, making one without an owner where there is none. */
  int[] admit(long[] ids) {
    int[] slots = size() == 0 ? allAbsent(ids.length) : find(ids);
    int newcomers = 0;
    for (int slot : slots) {
      newcomers += slot == ABSENT ? 1 : 0;
    }
    makeRoom(newcomers);
    for (int i = 0; i < ids.length && newcomers > 0; i++) {
      if (slots[i] == ABSENT) {
        slots[i] = add(ids[i]);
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
    long needed = (long) slotsMade + Math.max(0, newcomers - freeSlots.size());
    int capacity = fields.length / FIELDS;
    if (needed > capacity) {
      int most = (Integer.MAX_VALUE - Long.BYTES) / Math.max(FIELDS, payloadBytes);
      if (needed > most) {
        throw new IllegalArgumentException(
            needed + " entries would have this rank as their home, but it holds at most " + most);
      }
      int grown = (int) Math.max(needed, Math.min(most, capacity + capacity / 2L));
      payloads = Arrays.copyOf(payloads, grown * payloadBytes);
      fields = Arrays.copyOf(fields, grown * FIELDS);
    }
    slotOf.ensureCapacity(size() + newcomers);
  }

  private int add(long id) {
    int slot = freeSlots.isEmpty() ? slotsMade : freeSlots.topInt();
    int earlier = slotOf.putIfAbsent(id, slot);
    if (earlier != ABSENT) {
      return earlier;
    }
    if (freeSlots.isEmpty()) {
      slotsMade++;
    } else {
      freeSlots.popInt();
      Arrays.fill(payloads, slot * payloadBytes, (slot + 1) * payloadBytes, (byte) 0);
    }
    fields[FIELDS * slot + OWNER] = ABSENT;
    fields[FIELDS * slot + PART] = ABSENT;
    return slot;
  }

  /** Returns the least id that occurs twice. */
  OptionalLong leastRepeat(long[] ids, int[] slots) {
    BitSet seen = new BitSet(slotsMade);
    OptionalLong least = OptionalLong.empty();
    for (int i = 0; i < slots.length; i++) {
      if (seen.get(slots[i]) && ids[i] <= least.orElse(Long.MAX_VALUE)) {
        least = OptionalLong.of(ids[i]);
      }
      seen.set(slots[i]);
    }
    return least;
  }

  /** Takes back what {@link #admit} added for an update that is not going ahead. */
  void dropOwnerless(long[] ids) {
    for (long id : ids) {
      int slot = slotOf.get(id);
      if (slot != ABSENT && fields[FIELDS * slot + OWNER] == ABSENT) {
        freeSlots.add(slotOf.remove(id));
      }
    }
  }

  void remove(long[] ids) {
    for (long id : ids) {
      int slot = slotOf.remove(id);
      if (slot != ABSENT) {
        freeSlots.add(slot);
      }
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
