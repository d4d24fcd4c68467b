package dev.ballast.transport.engine;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a failure on one rank into the same failure on all, leaving the group usable. */
final class Agreement {
  private static final int BAD_ARGUMENT = 0;
  private static final int BAD_STATE = 1;
  private static final int OUT_OF_MEMORY = 2;

  private Agreement() {}

  /** The topic is a number that ranks share if they are at the same place. */
  static <T> T run(Group group, long topic, Supplier<T> step) {
    T result = null;
    Throwable failure = null;
    try {
      result = step.get();
    } catch (RuntimeException | OutOfMemoryError e) {
      failure = e;
    }
    long[] lowest = {failure == null ? group.size() : group.rank(), topic, ~topic};
    group.allReduceInSetUp(lowest, Reduction.MIN);
    if (lowest[1] != ~lowest[2]) {
      throw new IllegalStateException(describeMismatch(group), failure);
    }
    if (lowest[0] < group.size()) {
      throwEverywhere(group, (int) lowest[0], failure);
    }
    return Objects.requireNonNull(result);
  }

  /** Collective: has the lowest rank whose call is not rank 0's say how they differ. */
  private static String describeMismatch(Group group) {
    List<CollectiveCall> trail = CollectiveCall.trail(group.call);
    List<String> mine = trail.stream().map(CollectiveCall::toString).toList();
    List<String> first = group.broadcast(0, String.join("\n", mine)).lines().toList();
    int differing =
        (int) group.allReduce(mine.equals(first) ? group.size() : group.rank(), Reduction.MIN);
    return differing < group.size()
        ? group.broadcast(differing, CollectiveCall.describeDifference(first, differing, trail))
        : "the ranks are in different collective calls, or one of them skipped an earlier one";
  }

  private static void throwEverywhere(Group group, int rank, @Nullable Throwable mine) {
    String text = mine == null ? "" : describe(mine);
    int[] kind = {mine == null ? BAD_STATE : kind(mine)};
    try {
      group.broadcast(rank, Region.of(kind));
      text = group.broadcast(rank, text);
    } catch (CommunicationException aborted) {
      // A rank that heard early has ended the job. The origin still owes its stack trace.
      if (group.rank() != rank) {
        throw aborted;
      }
    }
    String message = "rank " + rank + ": " + text;
    Throwable cause = group.rank() == rank ? mine : null;
    switch (kind[0]) {
      case BAD_ARGUMENT -> throw new IllegalArgumentException(message, cause);
      case OUT_OF_MEMORY -> throw new OutOfMemoryError(message);
      default -> throw new IllegalStateException(message, cause);
    }
  }

  private static int kind(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return OUT_OF_MEMORY;
    }
    return failure instanceof IllegalArgumentException || failure instanceof NullPointerException
        ? BAD_ARGUMENT
        : BAD_STATE;
  }

  /** The class's name is news only where the other ranks will throw another class. */
  private static String describe(Throwable failure) {
    boolean sameClass =
        failure instanceof IllegalArgumentException
            || failure instanceof IllegalStateException
            || failure instanceof OutOfMemoryError;
    String message = failure.getMessage();
    return sameClass && message != null ? message : failure.toString();
  }
}
