package dev.ballast.mesh.metis;

import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;

/**
 * The first line of a METIS graph: {@code vertices edges [format [weights]]}. The format's three
 * digits say whether there are vertex sizes, vertex weights and edge weights. Chaco has the same
 * header, with vertex numbers in place of sizes. Zoltan's Chaco also counts weights by a digit
 * above 1, and edge weights by a further number.
 *
 * @param weights how many each vertex has
 * @param edgeWeights how many each edge has
 */
record MetisHeader(long vertices, long edges, boolean hasSizes, int weights, int edgeWeights) {
  static final MetisHeader UNREAD = new MetisHeader(0, 0, false, 0, 0);

  /** Reads the header, and refuses one past the limits or beyond the file's size. */
  static MetisHeader read(TextScanner text, Reading reading) throws IOException {
    if (!text.skipComments()) {
      throw text.error("the file is empty");
    }
    long vertices = text.nextNatural("the number of vertices, which starts a METIS graph");
    long edges = text.nextNatural("the number of edges");
    long format = text.hasWord() ? text.nextNatural("the format") : 0;
    if (vertices == 0) {
      throw text.error("the graph has no vertices");
    }
    if (format >= 200) {
      throw text.error(
          "the format is "
              + format
              + ", but must be up to three digits, of which the hundreds are 0 or 1");
    }
    int weights = count(text, format / 10 % 10, "weights a vertex");
    int edgeWeights = count(text, format % 10, "weights an edge");
    if (text.hasWord()
        && format / 10 % 10 == 0
        && text.nextNatural("the number of weights a vertex") > 0) {
      throw text.error(
          "the header gives a number of vertex weights, but its format, %03d, has none"
              .formatted(format));
    }
    text.endLineOrComment();
    Limits.requireWithin(text, vertices, reading.limit(Limits.MAX_OBJECTS), "vertices");
    Limits.requireWithin(text, edges, reading.limit(Limits.MAX_EDGES), "edges");
    MetisHeader header = new MetisHeader(vertices, edges, format >= 100, weights, edgeWeights);
    Limits.requireRoom(text, header.leastBytes(), vertices + " vertices and " + edges + " edges");
    return header;
  }

  /** A digit of 1 may be followed by the count. */
  private static int count(TextScanner text, long digit, String things) throws IOException {
    long count =
        digit == 1 && text.hasWord()
            ? Math.max(1, text.nextNatural("the number of " + things))
            : digit;
    Limits.requireWithin(text, count, Limits.MAX_WEIGHTS, things);
    return (int) count;
  }

  /** Collective: returns rank 0's. */
  MetisHeader fromRoot(Reading reading) {
    return new MetisHeader(
        reading.fromRoot(vertices),
        reading.fromRoot(edges),
        reading.fromRoot(hasSizes),
        (int) reading.fromRoot(weights),
        (int) reading.fromRoot(edgeWeights));
  }

  /** Returns how many numbers stand before a vertex's neighbours. */
  int leadingNumbers() {
    return weights + (hasSizes ? 1 : 0);
  }

  /** Tells whether the lines would all be blank, so that the file may leave them out. */
  boolean needsNoLines() {
    return edges == 0 && leadingNumbers() == 0 && vertices <= Limits.MAX_UNNAMED;
  }

  /** Every vertex has a line, and every edge is listed from at least one end. */
  private long leastBytes() {
    return needsNoLines()
        ? 0
        : Math.max(
            vertices,
            Limits.MIN_NUMBER_BYTES * (vertices * leadingNumbers() + edges * (1 + edgeWeights)));
  }
}
