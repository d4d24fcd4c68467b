package dev.ballast.transport.engine;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.memory.Combiner;
import dev.ballast.transport.memory.Copier;
import dev.ballast.transport.memory.View;
import java.util.Arrays;

/**
 * The default methods of {@link Communicator}, written on its abstract ones for a program's own
 * wrapper or test double. They cost O(P) on every rank, so {@link Group} has its own.
 */
@Internal
public final class DefaultCollectives {
  private DefaultCollectives() {}

  /** Does {@link Communicator#exclusiveScan(Region, Reduction)}. */
  public static void exclusiveScan(Communicator comm, Region values, Reduction reduction) {
    long length = values.length();
    View inclusive = View.allocate(values.type(), length * comm.size());
    comm.scan(values, reduction);
    comm.allGather(values, inclusive);
    View below =
        comm.rank() == 0
            ? Combiner.identities(reduction, values.type(), length)
            : inclusive.slice((comm.rank() - 1) * length, length);
    new Copier().copy(below, View.of(values, "values"));
  }

  /** Does {@link Communicator#gather(int, Region, Region, int[])}. */
  public static void gather(Communicator comm, int root, Region mine, Region all, int[] counts) {
    Region[] sends = new Region[comm.size()];
    Arrays.fill(sends, Region.of(new byte[0]));
    Region[] receives = sends.clone();
    View apartFromAll = View.allocate(mine.type(), mine.length());
    new Copier().copy(View.of(mine, "mine"), apartFromAll);
    sends[root] = apartFromAll;
    long start = 0;
    for (int peer = 0; comm.rank() == root && peer < comm.size(); start += counts[peer++]) {
      receives[peer] = all.slice(start, counts[peer]);
    }
    comm.allToAll(sends, receives, 1);
  }
}
