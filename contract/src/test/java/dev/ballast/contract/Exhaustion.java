package dev.ballast.contract;

import dev.ballast.transport.Communicator;

/** Ways for a rank to run out of memory. */
public final class Exhaustion {
  private static Object[] hoard;

  private Exhaustion() {}

  /** Fails whoever puts it into words, as a full heap would, but every time. */
  public static final class Wordless extends RuntimeException {
    private static final long serialVersionUID = 1;

    @Override
    public String getMessage() {
      throw new OutOfMemoryError("no room for words");
    }
  }

  /** Keeps ever smaller pieces, until not even the smallest fits. */
  public static void fillTheHeap() {
    for (int size = 1 << 16; ; ) {
      try {
        Object[] piece = new Object[size];
        synchronized (Exhaustion.class) {
          piece[0] = hoard;
          hoard = piece;
        }
      } catch (OutOfMemoryError full) {
        if (size == 1) {
          throw full;
        }
        size /= 16;
      }
    }
  }

  /** Collective: the culprit's stack runs out in Ballast or its library, where it goes deepest. */
  @SuppressWarnings("InfiniteRecursion")
  public static void descend(Communicator comm, boolean culprit) {
    do {
      comm.barrier();
    } while (!culprit);
    descend(comm, true);
  }
}
