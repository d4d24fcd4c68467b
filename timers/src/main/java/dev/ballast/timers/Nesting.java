package dev.ballast.timers;

import java.util.Arrays;

/**
 * The ids of a registry's running timers, outermost first. It holds ids because storing references
 * would put the garbage collector's write barrier into every start and stop.
 */
final class Nesting {
  private int[] running = new int[8];
  private int depth;

  void enter(int id) {
    if (depth == running.length) {
      running = Arrays.copyOf(running, 2 * depth);
    }
    running[depth++] = id;
  }

  /** Removes a running timer. Timers may overlap, so it need not be the innermost. */
  void leave(int id) {
    int at = indexOf(id);
    depth--;
    for (int i = at; i < depth; i++) {
      running[i] = running[i + 1];
    }
  }

  int[] running() {
    return Arrays.copyOf(running, depth);
  }

  boolean allRunning(int[] ids) {
    for (int i = 0; i < ids.length; i++) {
      boolean inItsUsualPlace = i < depth && running[i] == ids[i];
      if (!inItsUsualPlace && indexOf(ids[i]) < 0) {
        return false;
      }
    }
    return true;
  }

  int[] runningAmong(int[] ids) {
    return Arrays.stream(ids).filter(id -> indexOf(id) >= 0).toArray();
  }

  Nesting copy() {
    Nesting copy = new Nesting();
    copy.running = running.clone();
    copy.depth = depth;
    return copy;
  }

  private int indexOf(int id) {
    int at = depth - 1;
    while (at >= 0 && running[at] != id) {
      at--;
    }
    return at;
  }
}
