package dev.ballast.loadbalance.rebalance;

import dev.ballast.loadbalance.input.Input;
import dev.ballast.plan.Directory;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the parts that an earlier partition gave to objects that may since have migrated. */
@Internal
public final class PreviousParts {
  private PreviousParts() {}

  /** Collective: returns each object's part. A new id has that of its position, or else -1. */
  public static int[] of(Input input, Placement previous, @Nullable Layout layout) {
    Communicator comm = input.comm();
    long[] ids = input.local().ids();
    if (comm.allReduce(Arrays.equals(ids, previous.ids()) ? 0 : 1, Reduction.MAX) == 0) {
      return previous.parts();
    }
    Directory directory = Directory.create(comm);
    directory.update(previous.ids(), null, previous.parts(), null);
    int[] parts = directory.find(ids).parts();
    if (layout != null && layout.territories().dimensions() == input.dimensions()) {
      double[] coordinates = input.local().coordinates();
      for (int object = 0; object < parts.length; object++) {
        if (parts[object] == Directory.ABSENT) {
          parts[object] = layout.partOf(coordinates, object * input.dimensions(), ids[object]);
        }
      }
    }
    return parts;
  }
}
