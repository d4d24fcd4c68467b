package dev.ballast.mesh.metis;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.FormatReader;
import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Runs;
import dev.ballast.mesh.input.Spool;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;
import java.io.IOException;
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
@Internal
public final class MetisGraphReader implements FormatReader<Dataset> {
  private final Reading reading;
  private final boolean chaco;
  private final Spool sizes;
  private final Spool weights;
  private final Spool degrees;
  private final Spool neighbours;
  private final Spool edgeWeights;
  private MetisHeader header = MetisHeader.UNREAD;
  private long selfLoops;
  private long lastLine;

  public MetisGraphReader(Reading reading, boolean chaco) {
    this.reading = reading;
    this.chaco = chaco;
    sizes = reading.newSpool();
    weights = reading.newSpool();
    degrees = reading.newSpool();
    neighbours = reading.newSpool();
    edgeWeights = reading.newSpool();
  }

  @Override
  public boolean divisible() {
    return !chaco;
  }

  @Override
  public void parse(TextScanner text) throws IOException {
    header = MetisHeader.read(text, reading);
    if (chaco && header.hasSizes()) {
      readNumberedVertices(text);
    } else {
      reading.lines(
          text,
          header.vertices(),
          (first, count) -> {
            for (long vertex = first; vertex < first + count; vertex++) {
              readVertex(text, vertex);
            }
          });
      if (text.skipComments()) {
        throw text.error(
            "there are more vertices than the header's "
                + header.vertices()
                + (blankLinesCount() ? "; a blank line counts as one without neighbours" : "")
                + (header.hasSizes() ? "; if its lines have vertex numbers, name it .chaco" : ""));
      }
    }
    lastLine = text.line();
  }

  private void readVertex(TextScanner text, long vertex) throws IOException {
    if (blankLinesCount() ? text.nextLine() : text.skipComments()) {
      if (header.hasSizes()) {
        sizes.add(text.nextNaturalInt("a vertex size"));
      }
      readWeights(text);
      degrees.add(readEdges(text, vertex));
      return;
    }
    boolean allEdgesRead = neighbours.size() == 2 * header.edges();
    // A blank last line that is saved without its line end leaves no trace.
    if (!header.needsNoLines()
        && !(blankLinesCount() && vertex == header.vertices() - 1 && allEdgesRead)) {
      throw text.error(
          "the file ends after %d of %d vertices; %s"
              .formatted(
                  vertex,
                  header.vertices(),
                  allEdgesRead ? "one without neighbours needs a line too" : "is it cut off?"));
    }
    degrees.add(0);
  }

  private void readNumberedVertices(TextScanner text) throws IOException {
    long count = 0;
    long degree = 0;
    while (text.skipComments()) {
      long number = text.nextNatural("a vertex number");
      if (number == count + 1 && count < header.vertices()) {
        if (count++ > 0) {
          degrees.add(degree);
        }
        degree = 0;
        readWeights(text);
      } else if (number != count || count == 0) {
        throw text.error(
            "vertex %d is out of order: they run from 1 to %d"
                .formatted(number, header.vertices()));
      }
      degree += readEdges(text, count - 1);
    }
    if (count < header.vertices()) {
      throw text.error(
          "the file ends after %d of %d vertices; is it cut off?"
              .formatted(count, header.vertices()));
    }
    degrees.add(degree);
  }

  private boolean blankLinesCount() {
    return header.leadingNumbers() == 0;
  }

  private void readWeights(TextScanner text) throws IOException {
    for (int kind = 0; kind < header.weights(); kind++) {
      weights.addDouble(text.nextWeight("a vertex weight"));
    }
  }

  /** Returns how many it has kept. */
  private long readEdges(TextScanner text, long vertex) throws IOException {
    long before = neighbours.size();
    while (text.hasWord()) {
      readEdge(text, vertex);
    }
    Limits.requireBelow(text, neighbours.size() / 2 - 1, reading.limit(Limits.MAX_EDGES), "edges");
    return neighbours.size() - before;
  }

  private void readEdge(TextScanner text, long vertex) throws IOException {
    long neighbour = text.nextNatural("a neighbour");
    if (neighbour < 1 || neighbour > header.vertices()) {
      throw text.error(
          "vertex %d has the neighbour %d, but vertices run from 1 to %d"
              .formatted(vertex + 1, neighbour, header.vertices()));
    }
    boolean loop = neighbour == vertex + 1;
    for (int kind = 0; kind < header.edgeWeights(); kind++) {
      double weight = text.nextWeight("an edge weight");
      if (kind == 0 && !loop) {
        edgeWeights.addDouble(weight);
      }
    }
    if (loop) {
      selfLoops++;
    } else {
      neighbours.add(neighbour - 1);
    }
  }

  @Override
  public ObjectSet collect() throws IOException {
    header = header.fromRoot(reading);
    Ownership run = Runs.equal(reading.group, header.vertices());
    ObjectSet.Builder graph = ObjectSet.builder(Runs.ids(run));
    if (sizes.total() > 0) {
      takeSizes(run, graph);
    }
    checkEdges();
    Lists<long[]> rows = neighbours.takeLists(degrees.takeInts(run));
    graph.neighbours(rows.offsets(), rows.values());
    if (header.weights() > 0) {
      weights.takeColumns(run, header.weights()).forEach(graph::addWeights);
    }
    if (header.edgeWeights() > 0) {
      graph.edgeWeights(
          edgeWeights.takeDoubles(Ownership.consecutive(reading.group, rows.values().length), 1));
    }
    return graph.build();
  }

  /** Chaco's files are called .graph too. */
  private void takeSizes(Ownership run, ObjectSet.Builder graph) {
    int[] own = sizes.takeInts(run);
    if (run.total() > 1
        && reading.sum(
                IntStream.range(0, own.length)
                    .filter(vertex -> own[vertex] != run.address(vertex) + 1)
                    .count())
            == 0) {
      reading.warn(
          "the lines start with 1, 2 and so on: taken as Chaco's vertex numbers, not as METIS's sizes");
    } else {
      graph.migrationSizes(own);
    }
  }

  /** Files count loops and one-sided edges in several ways, so a count that is off only warns. */
  private void checkEdges() throws MalformedFileException {
    long loops = reading.sum(selfLoops);
    long listed = neighbours.total() + loops;
    String counts =
        "the header promises %d edges, each listed from both ends, but the lines list %d neighbours"
            .formatted(header.edges(), listed);
    if (listed < header.edges()) {
      throw reading.error(reading.fromRoot(lastLine), counts);
    }
    if (neighbours.total() != 2 * header.edges()) {
      reading.warn(counts);
    }
    if (loops > 0) {
      reading.warn("dropped " + loops + (loops == 1 ? " self-loop" : " self-loops"));
    }
    if (header.edgeWeights() > 1) {
      reading.warn("an edge has " + header.edgeWeights() + " weights, and only the first counts");
    }
  }
}
