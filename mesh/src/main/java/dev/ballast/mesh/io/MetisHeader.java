package dev.ballast.mesh.io;

import java.io.IOException;

/**
 * The first line of a METIS graph: {@code vertices edges [format [weights]]}. The format's three
 * digits say whether there are vertex sizes, vertex weights and edge weights.
 *
 * @param weights how many each vertex has
 */
record MetisHeader(
    int vertices, long edges, boolean hasSizes, int weights, boolean hasEdgeWeights) {
  static final int MAX_VERTICES = 250_000_000;
  static final int MAX_EDGES = 1_000_000_000;
  static final int MAX_WEIGHTS = 1024;

  /** A digit and a separator. */
  private static final int MIN_NUMBER_BYTES = 2;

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
    requireWithin(text, vertices, MAX_VERTICES, "vertices");
    requireWithin(text, edges, MAX_EDGES, "edges");
    requireWithin(text, weights, MAX_WEIGHTS, "weights a vertex");
    MetisHeader header =
        new MetisHeader(
            (int) vertices,
            edges,
            format >= 100,
            weighted ? (int) Math.max(weights, 1) : 0,
            format % 10 == 1);
    if (header.leastBytes() > text.maxBytes()) {
      throw text.error(
          "the header promises %d vertices and %d edges, more than a file of this size can hold;"
                  .formatted(vertices, edges)
              + " is it cut off?");
    }
    return header;
  }

  /** Returns how many numbers stand before a vertex's neighbours. */
  int leadingNumbers() {
    return weights + (hasSizes ? 1 : 0);
  }

  /** Every vertex has a line, and every edge is listed from at least one end. */
  private long leastBytes() {
    long numbers = (long) vertices * leadingNumbers() + edges * (hasEdgeWeights ? 2 : 1);
    return Math.max(vertices, MIN_NUMBER_BYTES * numbers);
  }

  private static void requireWithin(TextScanner text, long count, int limit, String things)
      throws FileFormatException {
    if (count > limit) {
      throw text.error(
          "the header promises " + count + " " + things + ", more than the limit of " + limit);
    }
  }
}
