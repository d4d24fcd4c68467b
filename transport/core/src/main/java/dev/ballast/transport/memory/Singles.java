package dev.ballast.transport.memory;

/**
 * The commonest copy of all: listed single values to or from consecutive ones, in arrays. These
 * loops are twice as fast as the general one in {@link Blocks}.
 */
final class Singles {
  private Singles() {}

  /** Copies as {@link Copier} does and returns true, or returns false if it is not this case. */
  static boolean copy(View from, int fromAt, View to, int toAt, int count) {
    if (to.contiguous() && from.width() == 1 && from.selection() instanceof Selection.Listed in) {
      return gather(
          from.memory(),
          from.base(),
          in.list,
          in.from + fromAt,
          to.memory(),
          to.base() + toAt,
          count);
    }
    if (from.contiguous() && to.width() == 1 && to.selection() instanceof Selection.Listed out) {
      return scatter(
          from.memory(),
          from.base() + fromAt,
          to.memory(),
          to.base(),
          out.list,
          out.from + toAt,
          count);
    }
    return false;
  }

  private static boolean gather(
      Object source, int base, int[] list, int first, Object target, int at, int count) {
    if (source instanceof double[] from && target instanceof double[] to) {
      for (int i = 0; i < count; i++) {
        to[at + i] = from[base + list[first + i]];
      }
    } else if (source instanceof long[] from && target instanceof long[] to) {
      for (int i = 0; i < count; i++) {
        to[at + i] = from[base + list[first + i]];
      }
    } else if (source instanceof int[] from && target instanceof int[] to) {
      for (int i = 0; i < count; i++) {
        to[at + i] = from[base + list[first + i]];
      }
    } else {
      return false;
    }
    return true;
  }

  private static boolean scatter(
      Object source, int at, Object target, int base, int[] list, int first, int count) {
    if (source instanceof double[] from && target instanceof double[] to) {
      for (int i = 0; i < count; i++) {
        to[base + list[first + i]] = from[at + i];
      }
    } else if (source instanceof long[] from && target instanceof long[] to) {
      for (int i = 0; i < count; i++) {
        to[base + list[first + i]] = from[at + i];
      }
    } else if (source instanceof int[] from && target instanceof int[] to) {
      for (int i = 0; i < count; i++) {
        to[base + list[first + i]] = from[at + i];
      }
    } else {
      return false;
    }
    return true;
  }
}
