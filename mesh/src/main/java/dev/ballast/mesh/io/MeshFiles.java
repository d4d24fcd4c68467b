package dev.ballast.mesh.io;

import dev.ballast.mesh.Mesh;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Reads meshes and the files that go with them. Every call is local and streams its file, which is
 * taken as gzipped if its name ends in {@code .gz}.
 */
public final class MeshFiles {
  private MeshFiles() {}

  /**
   * Reads a mesh in Gmsh's 4.1 ASCII format. The result has the elements of the highest dimension
   * in file order, with ids counting from 0, and all nodes, with their tags as ids.
   *
   * @throws FileFormatException if the file is malformed, in another format, or without elements
   */
  public static Mesh read(Path file) throws IOException {
    try (TextScanner text = TextScanner.open(file)) {
      return GmshReader.read(text);
    }
  }

  /**
   * Reads a weight for each of {@code count} objects: one number a line, not negative. Blank lines,
   * and comments that start with {@code #} or {@code %}, are skipped.
   *
   * @throws FileFormatException if a weight is malformed, or there are too few or too many
   */
  public static double[] readWeights(Path file, int count) throws IOException {
    double[] weights = new double[count];
    readOneALine(
        file,
        count,
        "weights",
        (text, object) -> {
          weights[object] = text.nextDouble("a weight");
          if (weights[object] < 0) {
            throw text.error("the weight " + weights[object] + " is negative");
          }
        });
    return weights;
  }

  /**
   * Reads a partition file: the zero-based part of each of {@code count} objects, one a line. Blank
   * lines and comments are skipped.
   *
   * @throws FileFormatException if a part is malformed, or there are too few or too many
   */
  public static int[] readParts(Path file, int count) throws IOException {
    int[] parts = new int[count];
    readOneALine(
        file,
        count,
        "parts",
        (text, object) -> {
          long part = text.nextNatural("a part");
          if (part > Integer.MAX_VALUE) {
            throw text.error("the number " + part + " is too large for a part");
          }
          parts[object] = (int) part;
        });
    return parts;
  }

  private interface LineReader {
    void read(TextScanner text, int object) throws IOException;
  }

  private static void readOneALine(Path file, int count, String values, LineReader line)
      throws IOException {
    try (TextScanner text = TextScanner.open(file)) {
      for (int object = 0; object < count; object++) {
        if (!text.skipComments()) {
          throw text.error("the file ends after " + object + " of " + count + " " + values);
        }
        line.read(text, object);
        text.endLineOrComment();
      }
      if (text.skipComments()) {
        throw text.error("there are more " + values + " than the " + count + " objects");
      }
    }
  }
}
