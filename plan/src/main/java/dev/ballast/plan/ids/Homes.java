package dev.ballast.plan.ids;

import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Gives each id a <em>home</em> rank, where all who name it meet, and so where a repeat shows. */
@Internal
public final class Homes {
  private Homes() {}

  /** Returns each id's home among so many ranks, by a hash. */
  public static int[] of(long[] ids, int ranks) {
    int[] homes = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      homes[i] = of(ids[i], ranks);
    }
    return homes;
  }

  public static int of(long id, int ranks) {
    return (int) (((HashCommon.murmurHash3(id) >>> Integer.SIZE) * ranks) >>> Integer.SIZE);
  }

  /**
   * Collective: throws on every rank if any home has found a repeat. An id's home means nothing to
   * the user, so a rank that gave it takes the blame.
   *
   * @param sources gives the rank that each id arrived from; asked only if there is a repeat
   */
  public static void refuseRepeats(
      Group group, long[] arrived, Supplier<int[]> sources, OptionalLong leastHere) {
    long[] leastAndNone = {leastHere.orElse(Long.MAX_VALUE), leastHere.isEmpty() ? 1 : 0};
    group.allReduceInSetUp(leastAndNone, Reduction.MIN);
    if (leastAndNone[1] == 1) {
      return;
    }
    long id = leastAndNone[0];
    long[] by = group.agree(() -> firstAndLastGiver(id, arrived, sources.get()));
    group.allReduceInSetUp(by, Reduction.MAX);
    String where =
        by[0] == by[1] ? "this rank gives it more than once" : "rank " + by[1] + " has it too";
    group.check(
        () -> {
          if (group.rank() == by[0]) {
            throw new IllegalArgumentException("duplicate id " + id + ": " + where);
          }
        });
  }

  private static long[] firstAndLastGiver(long id, long[] arrived, int[] sources) {
    int[] by =
        IntStream.range(0, arrived.length)
            .filter(i -> arrived[i] == id)
            .map(i -> sources[i])
            .toArray();
    return by.length == 0 ? new long[] {-1, -1} : new long[] {by[0], by[by.length - 1]};
  }
}
