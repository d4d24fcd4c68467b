package dev.ballast.mesh.io;

import java.io.IOException;

/**
 * The numbers in a Gmsh section, as text or as bytes. A <em>record</em> is what ASCII puts on one
 * line. The {@code what} arguments say what is expected, for the error message.
 */
sealed interface GmshFields permits GmshTextFields, GmshBinaryFields {
  /** Moves from the last line of text to the first record. */
  void startData() throws IOException;

  void startRecord() throws IOException;

  void endRecord() throws IOException;

  /** Returns a count, or the tag of a node or element: a {@code size_t} in version 4. */
  long nextSize(String what) throws IOException;

  /** Returns an {@code int} that is not negative. */
  int nextNatural(String what) throws IOException;

  /** Passes an {@code int} of either sign. */
  void skipInteger(String what) throws IOException;

  double nextReal(String what) throws IOException;

  /** Returns the fewest bytes that so many sizes and reals can take. */
  int leastBytes(int sizes, int reals);
}
