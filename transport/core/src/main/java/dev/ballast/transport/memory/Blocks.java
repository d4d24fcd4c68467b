package dev.ballast.transport.memory;

import java.util.stream.IntStream;

/**
 * A batch of equal, short blocks in memory: block i starts at {@code base + index[first + i] *
 * step}. Listed, strided and contiguous views all take this form, so one loop gathers, scatters or
 * does both.
 */
final class Blocks {
  /** The most blocks in a batch: few enough to stay in the first-level cache between passes. */
  static final int BATCH = 512;

  /** The most elements of a block that one pass copies. */
  static final int COLUMNS = 3;

  /** Longer blocks are copied faster in bulk. */
  static final int WIDEST = 2 * COLUMNS;

  private static final int[] COUNTING = IntStream.range(0, BATCH).toArray();

  private Object memory = COUNTING;
  private int base;
  private int[] index = COUNTING;
  private int first;
  private int step;

  /** Returns the length of a view's blocks, 0 if any length will do, or -1 if they are unequal. */
  static long widthOf(View view) {
    Selection selection = view.selection();
    if (selection == null) {
      return 0;
    } else if (selection instanceof Selection.Strided strided) {
      return strided.blockLength * view.width();
    }
    return selection instanceof Selection.Listed ? view.width() : -1;
  }

  /** Points at the blocks of a view from a position, which is at the start of one. */
  void point(View view, long position, int width) {
    Selection selection = view.selection();
    memory = view.memory();
    index = COUNTING;
    first = 0;
    if (selection instanceof Selection.Listed listed) {
      base = view.base();
      index = listed.list;
      first = listed.from + (int) (position / width);
      step = width;
    } else if (selection instanceof Selection.Strided strided) {
      base = view.base() + (int) strided.runStart((int) (position / width)) * view.width();
      step = (int) strided.stride * view.width();
    } else {
      base = view.base() + (int) position;
      step = width;
    }
  }

  void release() {
    memory = COUNTING;
    index = COUNTING;
  }

  /**
   * Copies up to {@link #COLUMNS} elements of each block, from one column on. The common types have
   * a loop each, free of type tests and of an inner loop.
   */
  void copyColumns(Blocks target, int column, int columns, int count) {
    int last = columns - 1;
    int[] inIndex = index;
    int inFirst = first;
    int inStep = step;
    int inBase = base + column;
    int[] outIndex = target.index;
    int outFirst = target.first;
    int outStep = target.step;
    int outBase = target.base + column;
    if (memory instanceof double[] from && target.memory instanceof double[] to) {
      for (int i = 0; i < count; i++) {
        int in = inBase + inIndex[inFirst + i] * inStep;
        int out = outBase + outIndex[outFirst + i] * outStep;
        to[out] = from[in];
        if (last > 0) {
          to[out + 1] = from[in + 1];
          to[out + last] = from[in + last];
        }
      }
    } else if (memory instanceof long[] from && target.memory instanceof long[] to) {
      for (int i = 0; i < count; i++) {
        int in = inBase + inIndex[inFirst + i] * inStep;
        int out = outBase + outIndex[outFirst + i] * outStep;
        to[out] = from[in];
        if (last > 0) {
          to[out + 1] = from[in + 1];
          to[out + last] = from[in + last];
        }
      }
    } else if (memory instanceof int[] from && target.memory instanceof int[] to) {
      for (int i = 0; i < count; i++) {
        int in = inBase + inIndex[inFirst + i] * inStep;
        int out = outBase + outIndex[outFirst + i] * outStep;
        to[out] = from[in];
        if (last > 0) {
          to[out + 1] = from[in + 1];
          to[out + last] = from[in + last];
        }
      }
    } else if (memory instanceof float[] from && target.memory instanceof float[] to) {
      for (int i = 0; i < count; i++) {
        int in = inBase + inIndex[inFirst + i] * inStep;
        int out = outBase + outIndex[outFirst + i] * outStep;
        to[out] = from[in];
        if (last > 0) {
          to[out + 1] = from[in + 1];
          to[out + last] = from[in + last];
        }
      }
    } else {
      for (int i = 0; i < count; i++) {
        int in = inBase + inIndex[inFirst + i] * inStep;
        int out = outBase + outIndex[outFirst + i] * outStep;
        Elements.copyEach(memory, in, target.memory, out, columns);
      }
    }
  }
}
