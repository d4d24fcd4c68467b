package dev.ballast.transport.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a failure on one rank into the same failure on all, leaving the group usable. */
final class Agreement {
  private static final int BAD_ARGUMENT = 0;
  private static final int BAD_STATE = 1;
  private static final int OUT_OF_MEMORY = 2;

  private Agreement() {}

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
      throw new IllegalStateException(
          "the ranks are in different collective calls, or one of them skipped an earlier one",
          failure);
    }
    if (lowest[0] < group.size()) {
      throwEverywhere(group, (int) lowest[0], failure);
    }
    return Objects.requireNonNull(result);
  }

  private static void throwEverywhere(Group group, int rank, @Nullable Throwable mine) {
    byte[] text = mine == null ? new byte[0] : describe(mine).getBytes(UTF_8);
    int[] kindAndLength = {mine == null ? BAD_STATE : kind(mine), text.length};
    try {
      group.broadcast(rank, Region.of(kindAndLength));
      if (group.rank() != rank) {
        text = new byte[kindAndLength[1]];
      }
      group.broadcast(rank, Region.of(text));
    } catch (CommunicationException aborted) {
      // A rank that heard early has ended the job. The origin still owes its stack trace.
      if (group.rank() != rank) {
        throw aborted;
      }
    }
    String message = "rank " + rank + ": " + new String(text, UTF_8);
    Throwable cause = group.rank() == rank ? mine : null;
    switch (kindAndLength[0]) {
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
