package dev.ballast.mesh.table;

import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongIterator;
import java.util.Arrays;

/**
 * Numbers ids from 0 in the order they are added. Most meshes count their nodes and elements from 1
 * with few gaps, so small ids are looked up in an array and only the rest are hashed.
 */
@Internal
public final class IdIndex {
  public static final int ABSENT = -1;

  private static final int MAX_DIRECT_ID = 1 << 30;
  private static final int DIRECT_SLOTS_PER_ID = 8;

  // Both hold the number plus one, so that their default of zero means absent.
  private int[] direct = new int[1024];
  private final Long2IntOpenHashMap hashed = new Long2IntOpenHashMap();
  private int size;

  public int size() {
    return size;
  }

  /** Returns an id's number, or {@link #ABSENT}. */
  public int find(long id) {
    if (id >= 0 && id < direct.length && direct[(int) id] != 0) {
      return direct[(int) id] - 1;
    }
    return hashed.get(id) - 1;
  }

  /** Returns an index in which each of some distinct ids has its position as its number. */
  public static IdIndex of(long[] ids) {
    IdIndex index = new IdIndex();
    index.expect(ids);
    for (long id : ids) {
      index.add(id);
    }
    return index;
  }

  /** Makes room at once, if the ids are dense. */
  private void expect(long[] ids) {
    long highest = 0;
    for (long id : ids) {
      highest = Math.max(highest, id);
    }
    if (highest < Math.min((long) DIRECT_SLOTS_PER_ID * ids.length, MAX_DIRECT_ID)) {
      growDirect((int) highest + 1);
    }
  }

  /** Returns a new array of what {@link #intern} does for each id. */
  public int[] internAll(long[] ids) {
    expect(ids);
    int[] numbers = new int[ids.length];
    for (int at = 0; at < ids.length; at++) {
      numbers[at] = intern(ids[at]);
    }
    return numbers;
  }

  /** Returns each id once, where it first stands. */
  public static long[] distinct(long[] ids) {
    return Arrays.stream(ids).filter(new IdIndex()::add).toArray();
  }

  /** Returns an id's number, having given it the next if it had none. */
  public int intern(long id) {
    return add(id) ? size - 1 : find(id);
  }

  /** Returns a new array of what {@link #find} does for each id. */
  public int[] findAll(long[] ids) {
    int[] numbers = new int[ids.length];
    for (int at = 0; at < ids.length; at++) {
      long id = ids[at];
      numbers[at] = id >= 0 && id < direct.length ? direct[(int) id] - 1 : ABSENT;
    }
    for (int at = 0; at < ids.length && !hashed.isEmpty(); at++) {
      numbers[at] = numbers[at] == ABSENT ? find(ids[at]) : numbers[at];
    }
    return numbers;
  }

  /** Gives an id the next number, or returns false if it already has one. */
  public boolean add(long id) {
    if (find(id) != ABSENT) {
      return false;
    }
    size++;
    long affordable = Math.max(direct.length, (long) DIRECT_SLOTS_PER_ID * size);
    if (id >= 0 && id < Math.min(affordable, MAX_DIRECT_ID)) {
      if (id >= direct.length) {
        growDirect((int) id + 1);
      }
      direct[(int) id] = size;
    } else {
      hashed.put(id, size);
    }
    return true;
  }

  /** Also takes in the ids that were hashed only because they came early. */
  private void growDirect(int length) {
    direct = IntArrays.grow(direct, length);
    for (LongIterator ids = hashed.keySet().iterator(); ids.hasNext(); ) {
      long id = ids.nextLong();
      if (id >= 0 && id < direct.length) {
        direct[(int) id] = hashed.get(id);
      }
    }
  }
}
