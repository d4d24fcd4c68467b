package dev.ballast.mesh.input;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.transport.Internal;

/** The limits of size that the formats share. */
@Internal
public final class Limits {
  /** Eight corners for each still fit one array. */
  public static final int MAX_OBJECTS = 250_000_000;

  public static final int MAX_EDGES = 1_000_000_000;
  public static final int MAX_PINS = 2_000_000_000;
  public static final int MAX_WEIGHTS = 1024;

  /** Objects that nothing names take no room in a file, so its size cannot vouch for them. */
  public static final int MAX_UNNAMED = 1_000_000;

  /** A digit and a separator. */
  public static final int MIN_NUMBER_BYTES = 2;

  private Limits() {}

  /** Refuses a header's count that is past its limit. */
  public static void requireWithin(TextScanner text, long count, long limit, String things)
      throws MalformedFileException {
    if (count > limit) {
      throw text.error(excess(count, limit, things));
    }
  }

  /** The same, with an {@link IllegalArgumentException}, to which the reader adds the place. */
  public static void requireWithin(long count, long limit, String things) {
    if (count > limit) {
      throw new IllegalArgumentException(excess(count, limit, things));
    }
  }

  private static String excess(long count, long limit, String things) {
    return "the header promises " + count + " " + things + ", more than the limit of " + limit;
  }

  /** Refuses a header whose promise takes more bytes than the file has. */
  public static void requireRoom(TextScanner text, long leastBytes, String promise)
      throws MalformedFileException {
    if (leastBytes > text.maxBytes()) {
      throw text.error(
          "the header promises %s, more than a file of this size can hold; is it cut off?"
              .formatted(promise));
    }
  }

  /** Refuses one more of something that no header has counted, once there are enough. */
  public static void requireBelow(TextScanner text, long count, long limit, String things)
      throws MalformedFileException {
    if (count >= limit) {
      throw text.error("there are more " + things + " than the limit of " + limit);
    }
  }
}
