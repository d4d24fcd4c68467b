package dev.ballast.mesh.adjacency;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;

/** For each element, the ids of those that share a face with it, and the {@link Sides} of each. */
record SharedFaces(Lists<long[]> neighbours, Lists<byte[]> sides) {
  /** Returns these rows, with each row of others added to one of them. The rows added to ascend. */
  SharedFaces with(SharedFaces others, int[] rows) {
    int[] mine = neighbours.offsets();
    int[] theirs = others.neighbours.offsets();
    int[] offsets = new int[mine.length];
    long[] ids =
        ArrayKind.LONGS.allocate(
            (long) neighbours.values().length + others.neighbours.values().length);
    byte[] packed = new byte[ids.length];
    for (int row = 0, other = 0, filled = 0; row + 1 < offsets.length; offsets[++row] = filled) {
      filled = copy(mine[row], mine[row + 1], ids, packed, filled);
      for (; other + 1 < theirs.length && rows[other] == row; other++) {
        filled = others.copy(theirs[other], theirs[other + 1], ids, packed, filled);
      }
    }
    return new SharedFaces(
        new Lists<>(ArrayKind.LONGS, offsets, ids), new Lists<>(ArrayKind.BYTES, offsets, packed));
  }

  private int copy(int from, int to, long[] ids, byte[] packed, int at) {
    System.arraycopy(neighbours.values(), from, ids, at, to - from);
    System.arraycopy(sides.values(), from, packed, at, to - from);
    return at + to - from;
  }
}
