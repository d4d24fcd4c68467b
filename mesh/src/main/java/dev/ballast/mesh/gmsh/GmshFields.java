package dev.ballast.mesh.gmsh;

import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.mesh.input.Reading;
import java.io.IOException;

/**
 * The numbers in a Gmsh section, as text or as bytes. A <em>record</em> is what ASCII puts on one
 * line. The {@code what} arguments say what is expected, for the error message.
 */
sealed interface GmshFields permits GmshTextFields, GmshBinaryFields {
  /** Moves from the last line of text to the first record. */
  void startData() throws IOException;

  void startRecord() throws IOException;

  /** As {@link #startRecord}, but leaves the section's end unread if it comes too early. */
  void startRecordInSection() throws IOException;

  /** Returns a count that has a record to itself. */
  default long readCountRecord(String what) throws IOException {
    startRecordInSection();
    long count = nextSize(what);
    endRecord();
    return count;
  }

  void endRecord() throws IOException;

  /**
   * Reads each of so many records, or just those in this rank's bytes.
   *
   * @param bytesEach if they are binary
   */
  void forEachRecord(Reading reading, long count, int bytesEach, SharedFiles.Step record)
      throws IOException;

  static Reading.Run repeating(SharedFiles.Step record) {
    return (first, count) -> {
      for (long left = count; left > 0; left--) {
        record.run();
      }
    };
  }

  /** Returns a count, or the tag of a node or element: a {@code size_t} in version 4. */
  long nextSize(String what) throws IOException;

  /** Returns an {@code int} that is not negative. */
  int nextNatural(String what) throws IOException;

  /** Returns an {@code int} of either sign. */
  int nextInteger(String what) throws IOException;

  /** Passes a real number, which need not be finite. */
  void skipReal(String what) throws IOException;

  double nextReal(String what) throws IOException;

  /**
   * Returns the fewest bytes that so many sizes and reals can take. In binary, they take just that.
   */
  int leastBytes(int sizes, int reals);
}
