package dev.ballast.transport.mpi;

import dev.ballast.transport.engine.LibraryAllToAll;
import dev.ballast.transport.memory.Copier;
import dev.ballast.transport.memory.View;
import java.lang.ref.Reference;

/** {@code MPI_Alltoallv} on bytes. What it stages is freed before it returns. */
final class Alltoallv implements LibraryAllToAll {
  /** For each direction. Beyond this, Ballast's own all-to-all saves a second copy of the data. */
  private static final int MOST_BYTES_STAGED = 256 << 20;

  private final Mpi mpi;
  private final Copier copier = new Copier();

  Alltoallv(Mpi mpi) {
    this.mpi = mpi;
  }

  @Override
  public boolean fits(View[] sends, View[] receives) {
    return fits(sends) && fits(receives);
  }

  private static boolean fits(View[] views) {
    return sharedBase(views) != Addresses.NONE || totalBytes(views) <= MOST_BYTES_STAGED;
  }

  @Override
  public void exchange(View[] sends, View[] receives) {
    try (Direction out = new Direction(sends);
        Direction in = new Direction(receives)) {
      out.copy(true);
      mpi.alltoallv(out.layout, in.layout);
      in.copy(false);
    } finally {
      Reference.reachabilityFence(sends);
    }
  }

  /** Returns an address from which {@code int}s reach all the views where they lie, if any does. */
  private static long sharedBase(View[] views) {
    long lowest = Long.MAX_VALUE;
    long end = 0;
    for (View view : views) {
      if (view.length() > 0) {
        long address = Addresses.of(view);
        if (address == Addresses.NONE) {
          return Addresses.NONE;
        }
        lowest = Math.min(lowest, address);
        end = Math.max(end, address + view.bytes());
      }
    }
    return end > 0 && end - lowest <= Integer.MAX_VALUE ? lowest : Addresses.NONE;
  }

  private static long totalBytes(View[] views) {
    long bytes = 0;
    for (View view : views) {
      bytes += view.bytes();
    }
    return bytes;
  }

  /** One allocation: the counts, the displacements, and the data unless it can stay where it is. */
  private final class Direction implements AutoCloseable {
    private final View[] views;
    private final boolean staged;
    private final int dataAt;
    private final Slot slot;
    final Mpi.Layout layout;

    Direction(View[] views) {
      this.views = views;
      long base = sharedBase(views);
      staged = base == Addresses.NONE;
      int displacementsAt = views.length * Integer.BYTES;
      dataAt = 2 * displacementsAt;
      slot = new Slot(dataAt + (staged ? (int) totalBytes(views) : 0));
      long start = slot.address();
      layout = new Mpi.Layout(staged ? start + dataAt : base, start, start + displacementsAt);
      int packed = 0;
      for (int rank = 0; rank < views.length; rank++) {
        int bytes = (int) views[rank].bytes();
        long displacement = bytes == 0 ? 0 : staged ? packed : Addresses.of(views[rank]) - base;
        slot.bytes().putInt(rank * Integer.BYTES, bytes);
        slot.bytes().putInt(displacementsAt + rank * Integer.BYTES, (int) displacement);
        packed += bytes;
      }
    }

    /** Fills the staging memory from the views, or the views from it. */
    void copy(boolean packing) {
      long at = dataAt;
      for (int rank = 0; staged && rank < views.length; rank++) {
        View view = views[rank];
        long element = at / view.type().bytes();
        if (packing) {
          copier.copy(view, 0, slot.as(view.type()), element, view.length());
        } else {
          copier.copy(slot.as(view.type()), element, view, 0, view.length());
        }
        at += view.bytes();
      }
    }

    @Override
    public void close() {
      slot.close();
    }
  }
}
