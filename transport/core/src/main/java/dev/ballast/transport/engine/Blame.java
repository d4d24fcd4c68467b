package dev.ballast.transport.engine;

import dev.ballast.transport.CommunicationException;
import dev.ballast.transport.Internal;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/** Tells the failure that ended a job from those that merely followed from it. */
@Internal
public final class Blame {
  /** Causes may form a cycle. */
  private static final int DEEPEST_CAUSE = 32;

  private Blame() {}

  /**
   * Tells whether a failure that left its body later says more than the first did.
   *
   * @param abort what all waits have been failing with
   */
  public static boolean supersedes(Throwable later, Throwable first, CommunicationException abort) {
    boolean originOfAgreedError =
        first.getCause() == null
            && later.getCause() != null
            && Objects.equals(first.getMessage(), later.getMessage());
    // A rank that unwinds through a collective close() can make another's wait fail first.
    boolean firstIsAFailedWait = first instanceof CommunicationException || isEcho(first, abort);
    return !isEcho(later, abort)
        && (originOfAgreedError || (firstIsAFailedWait && wasUnwinding(later)));
  }

  /** Tells whether a failure only repeats that the job was aborted. */
  public static boolean isEcho(Throwable thrown, CommunicationException abort) {
    return chain(thrown)
        .filter(CommunicationException.class::isInstance)
        .anyMatch(link -> Objects.equals(link.getMessage(), abort.getMessage()));
  }

  /** Tells whether this was already on its way out when a wait in some {@code close()} failed. */
  private static boolean wasUnwinding(Throwable thrown) {
    return chain(thrown)
        .flatMap(link -> Arrays.stream(link.getSuppressed()))
        .anyMatch(CommunicationException.class::isInstance);
  }

  private static Stream<Throwable> chain(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(DEEPEST_CAUSE);
  }
}
