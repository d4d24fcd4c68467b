package dev.ballast.mesh.hmetis;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.ObjectSet;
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
 * Reads a hypergraph in hMETIS's format. The header is {@code nets vertices [format]}. Each net has
 * a line with its pins, which count from 1. If the format's last digit is 1, the net's weight comes
 * first; if the digit before is, a line with each vertex's weight follows the nets.
 */
@Internal
public final class HmetisReader implements FormatReader<Dataset> {
  private final Reading reading;

  /** Each pin's vertex and net, and any weight of that net. */
  private final Spool pins;

  private final Spool vertexWeights;
  private long pinCount;
  private int nets;
  private int vertices;
  private boolean hasNetWeights;
  private boolean hasVertexWeights;

  public HmetisReader(Reading reading) {
    this.reading = reading;
    pins = reading.newSpool();
    vertexWeights = reading.newSpool();
  }

  @Override
  public void parse(TextScanner text) throws IOException {
    readHeader(text);
    readLines(text);
  }

  private void readHeader(TextScanner text) throws IOException {
    if (!text.skipComments()) {
      throw text.error("the file is empty");
    }
    long netCount = text.nextNatural("the number of nets, which starts an hMETIS file");
    long vertexCount = text.nextNatural("the number of vertices");
    long format = text.hasWord() ? text.nextNatural("the format") : 0;
    text.endLineOrComment();
    if (vertexCount == 0) {
      throw text.error("the hypergraph has no vertices");
    }
    if (format / 10 > 1 || format % 10 > 1) {
      throw text.error("the format is " + format + ", but must be 0, 1, 10 or 11");
    }
    Limits.requireWithin(text, netCount, Limits.MAX_OBJECTS, "nets");
    Limits.requireWithin(text, vertexCount, Limits.MAX_OBJECTS, "vertices");
    nets = (int) netCount;
    vertices = (int) vertexCount;
    hasNetWeights = format % 10 == 1;
    hasVertexWeights = format / 10 == 1;
    Limits.requireRoom(
        text,
        Limits.MIN_NUMBER_BYTES * (netCount + (hasVertexWeights ? vertexCount : 0)),
        nets + " nets and " + vertices + " vertices");
  }

  private void readLines(TextScanner text) throws IOException {
    for (int net = 0; net < nets; net++) {
      moveTo(text, net, nets, "nets");
      readNet(text, net);
    }
    for (int vertex = 0; hasVertexWeights && vertex < vertices; vertex++) {
      moveTo(text, vertex, vertices, "vertex weights");
      vertexWeights.addDouble(text.nextWeight("a vertex weight"));
      text.endLineOrComment();
    }
    if (text.skipComments()) {
      throw text.error(
          hasVertexWeights
              ? "there are more lines than the header's %d nets and %d vertex weights"
                  .formatted(nets, vertices)
              : "there are more nets than the header's %d; if vertex weights follow them, the format must be 10 or 11"
                  .formatted(nets));
    }
    if (!hasVertexWeights && vertices - pinCount > Limits.MAX_UNNAMED) {
      throw text.error(
          "the header promises %d vertices, but %d pins leave more than the limit of %d unused"
              .formatted(vertices, pinCount, Limits.MAX_UNNAMED));
    }
  }

  private void moveTo(TextScanner text, int line, int count, String things) throws IOException {
    if (!text.skipComments()) {
      throw text.error(
          "the file ends after %d of %d %s; is it cut off? A blank line is not a net"
              .formatted(line, count, things));
    }
  }

  private void readNet(TextScanner text, int net) throws IOException {
    double weight = hasNetWeights ? text.nextWeight("a net weight") : 1;
    do {
      long pin = text.nextNatural("a vertex");
      if (pin < 1 || pin > vertices) {
        throw text.error(
            "net %d has the vertex %d, but vertices run from 1 to %d"
                .formatted(net + 1, pin, vertices));
      }
      Limits.requireBelow(text, pinCount++, reading.limit(Limits.MAX_PINS), "pins");
      pins.add(pin - 1);
      pins.add(net);
      if (hasNetWeights) {
        pins.addDouble(weight);
      }
    } while (text.hasWord());
  }

  @Override
  public ObjectSet collect() {
    Ownership run = Runs.equal(reading.group, reading.fromRoot(vertices));
    int width = reading.fromRoot(hasNetWeights) ? 2 : 1;
    Lists<long[]> rows = Runs.byRow(run, pins.takeShare(1 + width), 1 + width);
    long[] values = rows.values();
    ObjectSet.Builder objects =
        ObjectSet.builder(Runs.ids(run))
            .nets(
                rows.offsets(),
                IntStream.range(0, values.length / width)
                    .mapToLong(pin -> values[width * pin])
                    .toArray());
    if (vertexWeights.total() > 0) {
      objects.addWeights(vertexWeights.takeDoubles(run, 1));
    }
    if (width > 1) {
      objects.netWeights(
          IntStream.range(0, values.length / width)
              .mapToDouble(pin -> Double.longBitsToDouble(values[width * pin + 1]))
              .toArray());
    }
    return objects.build();
  }
}
