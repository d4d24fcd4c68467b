package dev.ballast.mesh.io;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Reads meshes, graphs and the files that go with them. Every call is local and streams its file,
 * which is taken as gzipped if its name ends in {@code .gz}.
 */
public final class MeshFiles {
  private static final Pattern GMSH_NAME = Pattern.compile("(?i)\\.msh\\d*(\\.gz)?$");

  private MeshFiles() {}

  /**
   * Reads a mesh in Gmsh's format 2.2 or 4.1, ASCII or binary. The result has the elements of the
   * highest dimension, each once, in file order, with ids counting from 0, and all nodes, with
   * their tags as ids.
   *
   * @throws FileFormatException if the file is malformed, in another format, or without elements
   */
  public static Mesh read(Path file) throws IOException {
    try (TextScanner text = TextScanner.open(file)) {
      return GmshReader.read(text);
    }
  }

  /**
   * Reads a graph in METIS's format, with any vertex sizes, vertex weights and edge weights. The
   * result has the vertices in file order, with ids counting from 0, and their sizes as migration
   * sizes. Self-loops are dropped. Other edges are as listed, even if from one end only.
   *
   * @param warnings takes a line for each oddity that does not stop the reading
   * @throws FileFormatException if the file is malformed, or has over 250 million vertices, a
   *     billion edges or 1,024 weights a vertex
   */
  public static ObjectSet readGraph(Path file, Consumer<String> warnings) throws IOException {
    try (TextScanner text = TextScanner.open(file)) {
      return MetisGraphReader.read(text, warnings);
    }
  }

  /**
   * {@linkplain #read Reads a mesh} if the name ends in {@code .msh} or the text starts with {@code
   * $}, and otherwise {@linkplain #readGraph a graph}. The file is opened once, so it may be a
   * pipe.
   */
  public static Dataset readAny(Path file, Consumer<String> warnings) throws IOException {
    try (TextScanner text = TextScanner.open(file)) {
      boolean gmsh =
          GMSH_NAME.matcher(file.toString()).find() || (text.skipComments() && text.peek() == '$');
      return gmsh ? GmshReader.read(text) : MetisGraphReader.read(text, warnings);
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
        file, count, "weights", (text, object) -> weights[object] = text.nextWeight("a weight"));
    return weights;
  }

  /**
   * Reads a partition file: the zero-based part of each of {@code count} objects, one a line. Blank
   * lines and comments are skipped.
   *
   * @throws FileFormatException if a part is malformed, or there are too few or too many
   */
  public static int[] readParts(Path file, int count) throws IOException {
    return readParts(file, count, Integer.MAX_VALUE);
  }

  /** As {@link #readParts(Path, int)}, and refuses a part that is not below {@code partCount}. */
  public static int[] readParts(Path file, int count, int partCount) throws IOException {
    int[] parts = new int[count];
    readOneALine(
        file,
        count,
        "parts",
        (text, object) -> {
          parts[object] = text.nextNaturalInt("a part");
          if (parts[object] >= partCount) {
            throw text.error("part " + parts[object] + " is not from 0 to " + (partCount - 1));
          }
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
