package dev.ballast.mesh.io;

import java.io.IOException;

/**
 * The first line of a METIS graph: {@code vertices edges [format [weights]]}. The format's three
 * digits say whether there are vertex sizes, vertex weights and edge weights. Chaco has the same
 * header, with vertex numbers in place of sizes.
 *
 * @param weights how many each vertex has
 */
record MetisHeader(
    int vertices, long edges, boolean hasSizes, int weights, boolean hasEdgeWeights) {
  /** Reads the header, and refuses one past the limits or beyond the file's size. */
  static MetisHeader read(TextScanner text) throws IOException {
    if (!text.skipComments()) {
      throw text.error("the file is empty");
    }
    long vertices = text.nextNatural("the number of vertices, which starts a METIS graph");
    long edges = text.nextNatural("the number of edges");
    long format = text.hasWord() ? text.nextNatural("the format") : 0;
    long weights = text.hasWord() ? text.nextNatural("the number of weights a vertex") : 0;
    text.endLineOrComment();

    if (vertices == 0) {
      throw text.error("the graph has no vertices");
    }
    if (!Long.toString(format).matches("[01]{1,3}")) {
      throw text.error("the format is " + format + ", but must be up to three digits, each 0 or 1");
    }
    boolean weighted = format / 10 % 10 == 1;
    if (weights > 0 && !weighted) {
      throw text.error(
          "the header gives a number of vertex weights, but its format, %03d, has none"
              .formatted(format));
    }
    Limits.requireWithin(text, vertices, Limits.MAX_OBJECTS, "vertices");
    Limits.requireWithin(text, edges, Limits.MAX_EDGES, "edges");
    Limits.requireWithin(text, weights, Limits.MAX_WEIGHTS, "weights a vertex");
    MetisHeader header =
        new MetisHeader(
            (int) vertices,
            edges,
            format >= 100,
            weighted ? (int) Math.max(weights, 1) : 0,
            format % 10 == 1);
    Limits.requireRoom(text, header.leastBytes(), vertices + " vertices and " + edges + " edges");
    return header;
  }

  /** Returns how many numbers stand before a vertex's neighbours. */
  int leadingNumbers() {
    return weights + (hasSizes ? 1 : 0);
  }

  /** Every vertex has a line, and every edge is listed from at least one end. */
  private long leastBytes() {
    long numbers = (long) vertices * leadingNumbers() + edges * (hasEdgeWeights ? 2 : 1);
    return Math.max(vertices, Limits.MIN_NUMBER_BYTES * numbers);
  }
}
