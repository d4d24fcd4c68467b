package dev.ballast.transport.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.transport.engine.Deadlock;
import dev.ballast.transport.engine.Transfer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds deadlocks by Mattern's four-counter method. When rank 0 has been stuck for a while it sends
 * a token round the ranks. Each passes it on only while it waits, and adds its counts of frames. If
 * two rounds give the same counts, with as many received as sent, nothing can ever move again.
 */
final class Patrol {
  private static final long NANOS_BETWEEN_LOOKS = 400_000_000;

  /** The counts so far, how many ranks wait, and what the first of them wait for. */
  private record Token(long sent, long received, int waiting, List<String> waits) {
    private static final int COUNT_BYTES = 2 * Long.BYTES + Integer.BYTES;

    Token plus(Frames frames, @Nullable Transfer awaited) {
      List<String> listed = new ArrayList<>(waits);
      if (awaited != null && listed.size() < Deadlock.MOST_WAITS_LISTED) {
        listed.add(awaited.describeWaitInFull());
        if (text(listed).length > Link.SMALLEST_EAGER_LIMIT - COUNT_BYTES) {
          listed = waits;
        }
      }
      return new Token(
          sent + frames.sent(),
          received + frames.received(),
          waiting + (awaited == null ? 0 : 1),
          listed);
    }

    private static byte[] text(List<String> waits) {
      return String.join("\n", waits).getBytes(UTF_8);
    }

    byte[] encode() {
      byte[] text = text(waits);
      return ByteBuffer.allocate(COUNT_BYTES + text.length)
          .putLong(sent)
          .putLong(received)
          .putInt(waiting)
          .put(text)
          .array();
    }

    static Token decode(byte[] bytes) {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      return new Token(
          in.getLong(), in.getLong(), in.getInt(), UTF_8.decode(in).toString().lines().toList());
    }
  }

  private final Link link;
  private final Frames frames;
  private @Nullable Token held;

  // Rank 0's alone.
  private final Token fresh = new Token(0, 0, 0, List.of());
  private boolean tokenAway;
  private @Nullable Token lastRound;
  private long nextLook = System.nanoTime();
  private long framesAtLastLook = -1;

  Patrol(Link link, Frames frames) {
    this.link = link;
    this.frames = frames;
  }

  void take(byte[] token) {
    held = Token.decode(token);
    tokenAway = false;
  }

  /** Tells rank 0 whether the token is on its way round. */
  boolean tokenAway() {
    return tokenAway;
  }

  /**
   * Plays this rank's part while it has nothing to do, and returns the deadlock if there is one.
   *
   * @param awaited what it waits for; null once its body has returned
   */
  @Nullable String whileIdle(@Nullable Transfer awaited) {
    Token token = held;
    if (token == null) {
      if (link.rank() == 0 && !tokenAway && isStuck()) {
        tokenAway = pass(fresh, awaited);
      }
      return null;
    }
    if (link.rank() == 0) {
      held = null;
      return judge(token);
    }
    if (link.isQuiet() && pass(token, awaited)) {
      held = null;
    }
    return null;
  }

  private boolean isStuck() {
    long now = System.nanoTime();
    if (now - nextLook < 0) {
      return false;
    }
    nextLook = now + NANOS_BETWEEN_LOOKS;
    long before = framesAtLastLook;
    framesAtLastLook = frames.sent() + frames.received();
    return framesAtLastLook == before && link.isQuiet();
  }

  /** Adds this rank to a token and sends it on, unless the heap is full. */
  private boolean pass(Token token, @Nullable Transfer awaited) {
    byte[] bytes;
    try {
      bytes = token.plus(frames, awaited).encode();
    } catch (OutOfMemoryError full) {
      return false; // Where ranks share a heap, the one that filled it should be the one to fail.
    }
    frames.sendBytes((link.rank() + 1) % link.size(), Header.Kind.TOKEN, 0, bytes);
    return true;
  }

  private @Nullable String judge(Token round) {
    boolean still = round.equals(lastRound) && round.sent() == round.received();
    lastRound = round;
    return still && round.waiting() > 0 ? Deadlock.describe(round.waits(), round.waiting()) : null;
  }
}
