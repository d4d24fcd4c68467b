package dev.ballast.loadbalance.geometric;

/**
 * The Hilbert curve in two or three dimensions, as a state machine. A state is the corner where the
 * curve enters a cube and the axis along which it leaves, as in Hamilton's "Compact Hilbert
 * Indices". A table takes several levels in one step.
 */
final class Hilbert {
  static final Hilbert SQUARE = new Hilbert(2, 5, 30);
  static final Hilbert CUBE = new Hilbert(3, 3, 21);

  final int dimensions;

  /** The bits of each coordinate. */
  final int levels;

  private final int levelsAStep;

  /** By state and then the coordinates' next bits: the next state, then the key's next bits. */
  private final char[] steps;

  private Hilbert(int dimensions, int levelsAStep, int levels) {
    this.dimensions = dimensions;
    this.levelsAStep = levelsAStep;
    this.levels = levels;
    int bits = dimensions * levelsAStep;
    steps = new char[dimensions << (dimensions + bits)];
    for (int entry = 0; entry < steps.length; entry++) {
      int state = entry >>> bits;
      int digits = 0;
      for (int level = levelsAStep - 1; level >= 0; level--) {
        int corner = 0;
        for (int side = 0; side < dimensions; side++) {
          corner |= ((entry >>> (side * levelsAStep + level)) & 1) << side;
        }
        int digit = digit(state, corner);
        digits = digits << dimensions | digit;
        state = next(state, digit);
      }
      steps[entry] = (char) (state << bits | digits);
    }
  }

  /** Returns a grid point's position along the curve. In two dimensions z is 0. */
  long key(int x, int y, int z) {
    int width = levelsAStep;
    int mask = (1 << width) - 1;
    int bits = dimensions * width;
    int digits = (1 << bits) - 1;
    int step = 0;
    long key = 0;
    for (int shift = levels - width; shift >= 0; shift -= width) {
      int corner =
          ((x >>> shift) & mask)
              | ((y >>> shift) & mask) << width
              | ((z >>> shift) & mask) << (2 * width);
      step = steps[(step & ~digits) | corner];
      key = key << bits | (step & digits);
    }
    return key;
  }

  /** Returns when the curve visits a corner of a cube; bit s of a corner is its place on side s. */
  int digit(int state, int corner) {
    int gray = rotateLeft(corner ^ entry(state), dimensions - 1 - axis(state));
    return gray ^ (gray >>> 1) ^ (gray >>> 2);
  }

  /** Returns the state within the corner that has this digit. */
  int next(int state, int digit) {
    int even = Math.max(digit - 1, 0) & ~1;
    int entry = entry(state) ^ rotateLeft(even ^ (even >>> 1), axis(state) + 1);
    int turn = digit == 0 ? 0 : Integer.numberOfTrailingZeros(~((digit - 1) | 1));
    return (axis(state) + turn + 1) % dimensions << dimensions | entry;
  }

  private int entry(int state) {
    return state & ((1 << dimensions) - 1);
  }

  private int axis(int state) {
    return state >>> dimensions;
  }

  private int rotateLeft(int corner, int by) {
    return (corner << by | corner >>> (dimensions - by)) & ((1 << dimensions) - 1);
  }
}
