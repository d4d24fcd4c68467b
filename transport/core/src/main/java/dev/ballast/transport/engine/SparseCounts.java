package dev.ballast.transport.engine;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.Internal;
import dev.ballast.transport.memory.View;
import java.util.Arrays;

/**
 * Who will send to this rank, and how much, found without a message to every rank.
 *
 * <p>Notes of (hops, source, count) are routed as in Bruck's all-to-all, but with distances in base
 * -2: in round k, the notes whose k-th digit is set hop (-2)^k ranks. A rank sends at most two
 * messages in each of log P rounds, and a note to a near rank, above or below, makes few hops.
 */
@Internal
public final class SparseCounts {
  private static final int NOTE = 3;
  private static final int NEGATIVE_DIGITS = 0x2aaaaaaa;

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
      notes[NOTE * i] = hops(peers[i] - steps.rank(), steps.size());
      notes[NOTE * i + 1] = steps.rank();
      notes[NOTE * i + 2] = counts[i];
    }
    for (int digit = 1; digit < steps.size(); digit *= 2) {
      notes = forward(steps, notes, digit);
    }
    return new SparseCounts(notes);
  }

  /** Returns the digits in base -2 of a way round the ring that the rounds can cover. */
  private static int hops(int distance, int size) {
    int allDigits = size == 1 ? 0 : 2 * Integer.highestOneBit(size - 1) - 1;
    int furthestDown = NEGATIVE_DIGITS & allDigits;
    int furthestUp = allDigits - furthestDown;
    int up = Math.floorMod(distance, size);
    boolean goesUp = up <= furthestUp && (2 * up <= size || size - up > furthestDown);
    return ((goesUp ? up : up - size) + furthestDown) ^ furthestDown;
  }

  /** Sends on the notes that take this hop, and returns the others with those that arrive. */
  private static int[] forward(Steps steps, int[] notes, int digit) {
    int rank = steps.rank();
    int size = steps.size();
    int[] leaving = new int[notes.length];
    int left = 0;
    int kept = 0;
    for (int at = 0; at < notes.length; at += NOTE) {
      if ((notes[at] & digit) != 0) {
        System.arraycopy(notes, at, leaving, left, NOTE);
        left += NOTE;
      } else {
        System.arraycopy(notes, at, notes, kept, NOTE);
        kept += NOTE;
      }
    }
    int hop = (digit & NEGATIVE_DIGITS) == 0 ? digit : -digit;
    int to = Math.floorMod(rank + hop, size);
    int from = Math.floorMod(rank - hop, size);
    int[] arriving = new int[1];
    steps.sendAndReceive(to, view(new int[] {left}), from, view(arriving));
    int[] held = Arrays.copyOf(notes, kept + arriving[0]);
    if (arriving[0] > 0) {
      steps.addReceive(from).data().set(view(held), kept, arriving[0]);
    }
    if (left > 0) {
      steps.addSend(to).data().set(view(leaving), 0, left);
    }
    steps.complete();
    return held;
  }

  private static View view(int[] array) {
    return View.ofArray(ElementType.INT, array, array.length);
  }
}
