package dev.ballast.mesh.io;

import dev.ballast.mesh.ObjectSet;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Reads a METIS graph: a {@link MetisHeader}, then a line for each vertex with its size, its
 * weights, and its neighbours, which count from 1 and are each followed by their edge's weight.
 *
 * <p>Memory grows with what has been read, never with what the header promises.
 */
final class MetisGraphReader {
  private final TextScanner text;
  private final MetisHeader header;
  private final IntArrayList sizes = new IntArrayList();
  private final DoubleArrayList[] weights;
  private final IntArrayList offsets = IntArrayList.of(0);
  private final IntArrayList neighbours = new IntArrayList();
  private final DoubleArrayList edgeWeights = new DoubleArrayList();
  private long selfLoops;

  private MetisGraphReader(TextScanner text, MetisHeader header) {
    this.text = text;
    this.header = header;
    this.weights = new DoubleArrayList[header.weights()];
    Arrays.setAll(weights, kind -> new DoubleArrayList());
  }

  static ObjectSet read(TextScanner text, Consumer<String> warnings) throws IOException {
    MetisGraphReader reader = new MetisGraphReader(text, MetisHeader.read(text));
    reader.readVertices();
    reader.checkEdges(warnings);
    return reader.build();
  }

  private void readVertices() throws IOException {
    for (int vertex = 0; vertex < header.vertices(); vertex++) {
      if (moveToVertex()) {
        readVertex(vertex);
      } else if (!isBlankLastLine(vertex)) {
        throw text.error(
            "the file ends after %d of %d vertices; %s"
                .formatted(
                    vertex,
                    header.vertices(),
                    allEdgesRead() ? "one without neighbours needs a line too" : "is it cut off?"));
      }
      offsets.add(neighbours.size());
    }
    if (text.skipComments()) {
      throw text.error(
          "there are more vertices than the header's "
              + header.vertices()
              + (blankLinesCount() ? "; a blank line counts as one without neighbours" : ""));
    }
  }

  private boolean moveToVertex() throws IOException {
    return blankLinesCount() ? text.nextLine() : text.skipComments();
  }

  private boolean blankLinesCount() {
    return header.leadingNumbers() == 0;
  }

  /** A blank last line that is saved without its line end leaves no trace. */
  private boolean isBlankLastLine(int vertex) {
    return blankLinesCount() && vertex == header.vertices() - 1 && allEdgesRead();
  }

  private boolean allEdgesRead() {
    return neighbours.size() == 2 * header.edges();
  }

  private void readVertex(int vertex) throws IOException {
    if (header.hasSizes()) {
      sizes.add(text.nextNaturalInt("a vertex size"));
    }
    for (DoubleArrayList kind : weights) {
      kind.add(text.nextWeight("a vertex weight"));
    }
    while (text.hasWord()) {
      readEdge(vertex);
    }
  }

  private void readEdge(int vertex) throws IOException {
    long neighbour = text.nextNatural("a neighbour");
    if (neighbour < 1 || neighbour > header.vertices()) {
      throw text.error(
          "vertex %d has the neighbour %d, but vertices run from 1 to %d"
              .formatted(vertex + 1, neighbour, header.vertices()));
    }
    double weight = header.hasEdgeWeights() ? text.nextWeight("an edge weight") : 1;
    if (neighbour == vertex + 1) {
      selfLoops++;
      return;
    }
    if (neighbours.size() == 2 * MetisHeader.MAX_EDGES) {
      throw text.error("there are more edges than the limit of " + MetisHeader.MAX_EDGES);
    }
    neighbours.add((int) neighbour - 1);
    if (header.hasEdgeWeights()) {
      edgeWeights.add(weight);
    }
  }

  /** Files count loops and one-sided edges in several ways, so a count that is off only warns. */
  private void checkEdges(Consumer<String> warnings) throws FileFormatException {
    long listed = neighbours.size() + selfLoops;
    String counts =
        "the header promises %d edges, each listed from both ends, but the lines list %d neighbours"
            .formatted(header.edges(), listed);
    if (listed < header.edges()) {
      throw text.error(counts);
    }
    if (!allEdgesRead()) {
      warnings.accept(text.warning(counts));
    }
    if (selfLoops > 0) {
      warnings.accept(
          text.warning("dropped " + selfLoops + (selfLoops == 1 ? " self-loop" : " self-loops")));
    }
  }

  private ObjectSet build() {
    long[] ids = new long[header.vertices()];
    Arrays.setAll(ids, vertex -> vertex);
    long[] neighbourIds = new long[neighbours.size()];
    Arrays.setAll(neighbourIds, neighbours::getInt);
    ObjectSet.Builder graph = ObjectSet.builder(ids).neighbours(offsets.toIntArray(), neighbourIds);
    for (DoubleArrayList kind : weights) {
      graph.addWeights(kind.toDoubleArray());
    }
    if (header.hasEdgeWeights()) {
      graph.edgeWeights(edgeWeights.toDoubleArray());
    }
    if (header.hasSizes()) {
      graph.migrationSizes(sizes.toIntArray());
    }
    return graph.build();
  }
}
