package dev.ballast.loadbalance.input;

import dev.ballast.plan.Directory;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * Finds the part of each neighbour from its global id. A rank answers for its own objects, and asks
 * a directory about the rest.
 */
public final class NeighbourParts {
  private static final int UNKNOWN = Directory.ABSENT;

  private NeighbourParts() {}

  /**
   * Collective: returns a part for each entry of the local neighbour lists.
   *
   * @throws IllegalArgumentException on every rank, if a neighbour belongs to none
   */
  public static int[] lookUp(Communicator comm, LocalObjects local, int[] parts) {
    Group group = Group.of(comm);
    long[] wanted = local.neighbourIds();
    int[] found = group.agree(() -> findAmong(local.ids(), parts, wanted));
    long[] unknown = group.agree(() -> stillUnknown(wanted, found));

    // Where neighbours are mutual, as in a mesh, other ranks ask only about the border.
    int[] border = group.agree(() -> border(local, found));
    Directory directory = Directory.create(comm);
    directory.update(
        group.agree(() -> Arrays.stream(border).mapToLong(i -> local.ids()[i]).toArray()),
        null,
        group.agree(() -> Arrays.stream(border).map(i -> parts[i]).toArray()),
        null);
    int[] onBorders = directory.find(unknown).parts();
    boolean oneSided = Arrays.stream(onBorders).anyMatch(part -> part == UNKNOWN);
    boolean askAgain = comm.allReduce(oneSided ? 1L : 0L, Reduction.MAX) > 0;
    if (askAgain) {
      directory.update(local.ids(), null, parts, null);
    }
    int[] answers = askAgain ? directory.find(unknown).parts() : onBorders;
    group.check(() -> fillIn(local, answers, found));
    return found;
  }

  /** Returns the objects that have a neighbour on another rank. */
  private static int[] border(LocalObjects local, int[] found) {
    IntArrayList border = new IntArrayList();
    int[] offsets = local.offsets();
    for (int i = 0; i < local.size(); i++) {
      for (int entry = offsets[i]; entry < offsets[i + 1]; entry++) {
        if (found[entry] == UNKNOWN) {
          border.add(i);
          break;
        }
      }
    }
    return border.toIntArray();
  }

  private static int[] findAmong(long[] ids, int[] parts, long[] wanted) {
    Long2IntOpenHashMap partOf = new Long2IntOpenHashMap(ids, parts);
    partOf.defaultReturnValue(UNKNOWN);
    int[] found = new int[wanted.length];
    for (int i = 0; i < wanted.length; i++) {
      found[i] = partOf.get(wanted[i]);
    }
    return found;
  }

  private static long[] stillUnknown(long[] wanted, int[] found) {
    LongArrayList unknown = new LongArrayList();
    for (int i = 0; i < wanted.length; i++) {
      if (found[i] == UNKNOWN) {
        unknown.add(wanted[i]);
      }
    }
    return unknown.toLongArray();
  }

  private static void fillIn(LocalObjects local, int[] answers, int[] found) {
    int answered = 0;
    int[] offsets = local.offsets();
    for (int i = 0; i < local.size(); i++) {
      for (int entry = offsets[i]; entry < offsets[i + 1]; entry++) {
        if (found[entry] == UNKNOWN) {
          found[entry] = answers[answered++];
        }
        if (found[entry] == UNKNOWN) {
          throw local.refuse(
              i, "has neighbour " + local.neighbourIds()[entry] + ", which no rank owns");
        }
      }
    }
  }
}
