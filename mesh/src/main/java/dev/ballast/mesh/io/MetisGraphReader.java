package dev.ballast.mesh.io;

import dev.ballast.mesh.ObjectSet;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Reads a METIS graph: a {@link MetisHeader}, then a line for each vertex with its size, its
 * weights, and its neighbours, which count from 1 and are each followed by their edge's weight.
 *
 * <p>Chaco differs in one way: in place of a size stands the vertex's number, and further lines
 * with the same number list more neighbours.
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
    this.weights = FileObjects.weightLists(header.weights());
  }

  static ObjectSet read(TextScanner text, boolean chaco, Consumer<String> warnings)
      throws IOException {
    MetisGraphReader reader = new MetisGraphReader(text, MetisHeader.read(text));
    if (chaco && reader.header.hasSizes()) {
      reader.readNumberedVertices();
    } else {
      reader.readVertices();
      reader.dropSizesThatAreNumbers(warnings);
    }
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
              + (blankLinesCount() ? "; a blank line counts as one without neighbours" : "")
              + (header.hasSizes() ? "; if its lines have vertex numbers, name it .chaco" : ""));
    }
  }

  private void readNumberedVertices() throws IOException {
    int count = 0;
    while (text.skipComments()) {
      long number = text.nextNatural("a vertex number");
      if (number == count + 1 && count < header.vertices()) {
        offsets.add(neighbours.size());
        readWeights();
        count++;
      } else if (number != count || count == 0) {
        throw text.error(
            "vertex %d is out of order: they run from 1 to %d"
                .formatted(number, header.vertices()));
      }
      readEdges(count - 1);
      offsets.set(count, neighbours.size());
    }
    if (count < header.vertices()) {
      throw text.error(
          "the file ends after %d of %d vertices; is it cut off?"
              .formatted(count, header.vertices()));
    }
  }

  /** Chaco's files are called .graph too. */
  private void dropSizesThatAreNumbers(Consumer<String> warnings) {
    if (sizes.size() > 1
        && IntStream.range(0, sizes.size())
            .allMatch(vertex -> sizes.getInt(vertex) == vertex + 1)) {
      sizes.clear();
      warnings.accept(
          text.warning(
              "the lines start with 1, 2 and so on: taken as Chaco's vertex numbers, not as METIS's sizes"));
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
    readWeights();
    readEdges(vertex);
  }

  private void readWeights() throws IOException {
    for (DoubleArrayList kind : weights) {
      kind.add(text.nextWeight("a vertex weight"));
    }
  }

  private void readEdges(int vertex) throws IOException {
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
    Limits.requireBelow(text, neighbours.size() / 2, Limits.MAX_EDGES, "edges");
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
    ObjectSet.Builder graph = FileObjects.graph(offsets.toIntArray(), neighbours, weights);
    if (header.hasEdgeWeights()) {
      graph.edgeWeights(edgeWeights.toDoubleArray());
    }
    if (!sizes.isEmpty()) {
      graph.migrationSizes(sizes.toIntArray());
    }
    return graph.build();
  }
}
