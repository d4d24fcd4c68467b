package dev.ballast.cli.view;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.awt.Color;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Colours parts so that those side by side on a canvas differ, even across a gap. Each takes its
 * own place in the palette if it can, so a few parts keep their colours from picture to picture.
 */
final class Colouring {
  /** They differ in hue or saturation, since shading changes their brightness. */
  private static final int[] PALETTE = {
    0x4C8FD6, 0xF59B3D, 0x5DB863, 0xE5605E, 0xA17FD4, 0xF5D652,
    0x45C4C0, 0xF5A0C4, 0xB08462, 0xB9DB6B, 0xB4D6F5, 0xC9559F
  };

  private static final double GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

  private Colouring() {}

  /** Returns the RGB of each part from 0 to {@code partCount - 1}. */
  static int[] of(Canvas canvas, int partCount) {
    long[] pairs = pairsSideBySide(canvas);
    int[] choices = new int[partCount];
    BitSet taken = new BitSet();
    int next = 0;
    for (int part = 0; part < partCount; part++) {
      taken.clear();
      while (next < pairs.length && pairs[next] >>> Integer.SIZE == part) {
        taken.set(choices[(int) pairs[next++]]);
      }
      int choice = taken.nextClearBit(part % PALETTE.length);
      choices[part] = choice < PALETTE.length ? choice : taken.nextClearBit(0);
    }
    return Arrays.stream(choices).map(Colouring::colour).toArray();
  }

  /** Past the palette, each hue falls in the widest gap that the earlier ones left. */
  private static int colour(int choice) {
    return choice < PALETTE.length
        ? PALETTE[choice]
        : Color.HSBtoRGB((float) (choice * GOLDEN_RATIO % 1), 0.3f + 0.1f * (choice % 5), 0.8f);
  }

  /**
   * Returns the parts that follow each other in a row or a column of pixels, sorted, the higher
   * first.
   */
  private static long[] pairsSideBySide(Canvas canvas) {
    LongSet pairs = new LongOpenHashSet();
    int[] above = new int[canvas.width];
    Arrays.fill(above, Canvas.NOTHING);
    for (int y = 0; y < canvas.height; y += Canvas.SAMPLES) {
      int left = Canvas.NOTHING;
      for (int x = 0; x < canvas.width; x += Canvas.SAMPLES) {
        int part = canvas.partOf(canvas.mark(y * canvas.width + x));
        if (part != Canvas.NOTHING && (part != left || part != above[x])) {
          add(pairs, part, left);
          add(pairs, part, above[x]);
          left = part;
          above[x] = part;
        }
      }
    }
    long[] sorted = pairs.toLongArray();
    Arrays.sort(sorted);
    return sorted;
  }

  private static void add(LongSet pairs, int part, int other) {
    if (other != part && other != Canvas.NOTHING) {
      pairs.add((long) Math.max(part, other) << Integer.SIZE | Math.min(part, other));
    }
  }
}
