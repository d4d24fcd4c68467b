package dev.ballast.transport.engine;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.memory.View;
import java.util.Arrays;

/**
 * Who will send to this rank, and how much, found without a message to every rank.
 *
 * <p>Notes of (destination, source, count) are routed as in Bruck's all-to-all: in round k, those
 * whose remaining distance has bit k set hop 2^k ranks up. A rank sends at most two messages in
 * each of log P rounds, and each note makes at most log P hops.
 */
public final class SparseCounts {
  private static final int NOTE = 3;

  private final int[] sources;
  private final int[] counts;

  private SparseCounts(int[] notes) {
    long[] sorted = new long[notes.length / NOTE];
    Arrays.setAll(sorted, i -> (long) notes[NOTE * i + 1] << 32 | notes[NOTE * i + 2]);
    Arrays.sort(sorted);
    sources = new int[sorted.length];
    counts = new int[sorted.length];
    Arrays.setAll(sources, i -> (int) (sorted[i] >>> 32));
    Arrays.setAll(counts, i -> (int) sorted[i]);
  }

  /** Returns the ranks that named this one, ascending. */
  public int[] sources() {
    return sources;
  }

  /** Returns what each of {@link #sources} said. */
  public int[] counts() {
    return counts;
  }

  static SparseCounts exchange(Steps steps, int[] peers, int[] counts) {
    steps.begin(Signature.SET_UP.code());
    int[] notes = new int[NOTE * peers.length];
    for (int i = 0; i < peers.length; i++) {
      notes[NOTE * i] = peers[i];
      notes[NOTE * i + 1] = steps.rank();
      notes[NOTE * i + 2] = counts[i];
    }
    for (int hop = 1; hop < steps.size(); hop *= 2) {
      notes = forward(steps, notes, hop);
    }
    return new SparseCounts(notes);
  }

  /** Sends on the notes that take this hop, and returns the others with those that arrive. */
  private static int[] forward(Steps steps, int[] notes, int hop) {
    int rank = steps.rank();
    int size = steps.size();
    int[] leaving = new int[notes.length];
    int left = 0;
    int kept = 0;
    for (int at = 0; at < notes.length; at += NOTE) {
      if ((Math.floorMod(notes[at] - rank, size) & hop) != 0) {
        System.arraycopy(notes, at, leaving, left, NOTE);
        left += NOTE;
      } else {
        System.arraycopy(notes, at, notes, kept, NOTE);
        kept += NOTE;
      }
    }
    int up = (rank + hop) % size;
    int down = (rank - hop + size) % size;
    int[] arriving = new int[1];
    steps.sendAndReceive(up, view(new int[] {left}), down, view(arriving));
    int[] held = Arrays.copyOf(notes, kept + arriving[0]);
    if (arriving[0] > 0) {
      steps.addReceive(down).data().set(view(held), kept, arriving[0]);
    }
    if (left > 0) {
      steps.addSend(up).data().set(view(leaving), 0, left);
    }
    steps.complete();
    return held;
  }

  private static View view(int[] array) {
    return View.ofArray(ElementType.INT, array, array.length);
  }
}
