package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A public collective method that a rank is in, and the object that it was called on. Every {@link
 * Agreement} compares it across the ranks, and long waits and deadlocks name it.
 */
@Internal
public final class CollectiveCall implements AutoCloseable {
  private static final String ON = " on ";

  private final Group group;
  private final String method;
  private final String kind;
  private final String object;
  private final long fingerprint;
  private final @Nullable CollectiveCall enclosing;
  private final @Nullable ThreadGuard guard;

  /** For a method without an object, {@code kind} and {@code object} are empty. */
  CollectiveCall(Group group, String method, String kind, String object) {
    this.group = group;
    this.method = method;
    this.kind = kind;
    this.object = object;
    guard = group.endpoint().enter();
    enclosing = group.call;
    fingerprint =
        Group.mix(Group.mix(fingerprint(enclosing) + method.hashCode()) + object.hashCode());
    group.call = this;
    if (guard != null) {
      group.endpoint().outermostCall = this;
    }
  }

  /** Returns a user's name in quotes and on one line, since the words for calls travel as lines. */
  public static String quote(@Nullable String name) {
    return '"' + String.valueOf(name).replaceAll("\\p{Cc}", "?") + '"';
  }

  /** Returns a number that differs, all but surely, between calls that have another trail. */
  static long fingerprint(@Nullable CollectiveCall call) {
    return call == null ? 0 : call.fingerprint;
  }

  /** Returns the calls that led to one, from the user's inwards, and then that call. */
  static List<CollectiveCall> trail(@Nullable CollectiveCall innermost) {
    List<CollectiveCall> trail = new ArrayList<>();
    for (CollectiveCall call = innermost; call != null; call = call.enclosing) {
      trail.add(0, call);
    }
    return trail;
  }

  /** Says where a rank's trail first parts from rank 0's, which is given in words. */
  static String describeDifference(List<String> ofRankZero, int rank, List<CollectiveCall> trail) {
    int at = 0;
    while (at < ofRankZero.size()
        && at < trail.size()
        && ofRankZero.get(at).equals(trail.get(at).toString())) {
      at++;
    }
    String theirs = at < ofRankZero.size() ? ofRankZero.get(at) : "another step";
    CollectiveCall mine = at < trail.size() ? trail.get(at) : null;
    String fault =
        mine != null && theirs.startsWith(mine.method + ON)
            ? "called different " + mine.kind
            : "are in different collective calls";
    return "the ranks %s: rank 0 is in %s, but rank %d is in %s"
        .formatted(fault, theirs, rank, mine == null ? "another step" : mine);
  }

  @Override
  public void close() {
    group.call = enclosing;
    if (guard != null) {
      group.endpoint().outermostCall = null;
      guard.close();
    }
  }

  @Override
  public String toString() {
    return object.isEmpty() ? method : method + ON + object;
  }
}
