package dev.ballast.mesh.vtk;

import static java.util.Objects.requireNonNull;

import dev.ballast.mesh.input.BoundedInputStream;
import dev.ballast.mesh.input.NumberType;
import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The arrays that follow a file's XML. They are read piece by piece, in the order of their offsets,
 * so the file may be a pipe.
 */
final class AppendedArrays {
  /** The target is asked for when the array's turn comes. */
  record Array(
      long offset, NumberType type, String name, Supplier<VtkContents.@Nullable Target> target) {}

  private record Pending(VtkContents.Piece piece, List<Array> arrays) {}

  private final List<Pending> pending = new ArrayList<>();
  private final List<Array> ofOpenPiece = new ArrayList<>();
  private final NavigableSet<Long> offsets = new TreeSet<>(Set.of(Long.MAX_VALUE));

  void add(Array array) {
    ofOpenPiece.add(array);
    offsets.add(array.offset);
  }

  /** Finishes a piece, now or once its arrays have been read. */
  void finish(VtkContents.Piece piece) {
    if (ofOpenPiece.isEmpty() && pending.isEmpty()) {
      piece.finish();
      return;
    }
    pending.add(
        new Pending(
            piece, ofOpenPiece.stream().sorted(Comparator.comparingLong(Array::offset)).toList()));
    ofOpenPiece.clear();
  }

  /**
   * Takes the scanner after the tag that opens the data, and that tag's encoding, if there is one.
   */
  void read(TextScanner text, @Nullable String encoding, BinaryArrays binary) throws IOException {
    if (pending.isEmpty()) {
      return;
    }
    if (encoding == null || !text.skipBlankLines() || text.nextByte() != '_') {
      throw new IllegalArgumentException(
          "arrays are appended, but no AppendedData follows that starts with _; is the file cut off?");
    }
    long position = 0;
    for (Pending piece : pending) {
      for (Array array : piece.arrays) {
        VtkContents.Target target = array.target.get();
        if (target == null || target.most() == 0) {
          continue;
        }
        if (array.offset < position) {
          throw new IllegalArgumentException(
              "the array "
                  + TextScanner.quote(array.name)
                  + " overlaps another, or lies before an earlier piece's");
        }
        new BoundedInputStream(text.rest(), array.offset - position).finish();
        position = requireNonNull(offsets.higher(array.offset));
        BoundedInputStream data = new BoundedInputStream(text.rest(), position - array.offset);
        binary.read(
            encoding.equals("base64") ? new Base64Stream(data) : data,
            array.type,
            array.name,
            target);
        data.finish();
      }
      piece.piece.finish();
    }
  }
}
