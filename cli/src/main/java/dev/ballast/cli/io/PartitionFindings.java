package dev.ballast.cli.io;

import static dev.ballast.cli.io.Report.row;
import static dev.ballast.cli.io.Report.written;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.ballast.loadbalance.Quality;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The quality of a partition, as a report gives it. */
public record PartitionFindings(
    double tolerance,
    Quality quality,
    List<Double> otherImbalances,
    boolean showsNets,
    boolean showsMoves)
    implements Report.Findings {

  @Override
  public void addTo(StringJoiner text) {
    text.add(row("objects", quality.objects()));
    text.add(row("parts", quality.partCount()));
    int constraints = quality.imbalances().length;
    text.add(row("imbalance", judged(quality.imbalances()[0])));
    for (int other = 0; other < otherImbalances.size(); other++) {
      text.add(
          row(
              "weight " + (other + 2),
              other + 1 < constraints
                  ? judged(quality.imbalances()[other + 1])
                  : ratio(otherImbalances.get(other)) + " (not balanced)"));
    }
    text.add(row("empty parts", quality.emptyParts()));
    if (quality.hasNeighbours()) {
      text.add(row("edges", quality.edges()));
      text.add(row("edge cut", written(quality.edgeCut())));
      addLevels(text, quality.levelCuts());
      text.add(row("comm volume", quality.commVolume()));
      text.add(row("neighbours", "at most " + mostNeighbours() + " to a part"));
      text.add(row("disconnected", quality.disconnectedParts()));
    }
    if (showsNets) {
      text.add(row("connectivity", written(quality.connectivity())));
      addLevels(text, quality.levelConnectivities());
      text.add(row("cut nets", written(quality.cutNets())));
      text.add(
          row(
              "traffic",
              "a part sends at most "
                  + most(quality.partSent())
                  + " and receives at most "
                  + most(quality.partReceived())));
    }
    if (showsMoves) {
      text.add(
          row(
              "moved",
              String.format(
                  Locale.ROOT, "%d (%.2f%%)", quality.movedObjects(), 100 * quality.movedShare())));
    }
  }

  private static void addLevels(StringJoiner text, double[] cuts) {
    for (int level = 0; level < cuts.length - 1; level++) {
      text.add(row("level " + (level + 1), written(cuts[level]) + " of it between the nodes"));
    }
  }

  @Override
  public void writeTo(JsonGenerator json) throws IOException {
    json.writeNumberField("objects", quality.objects());
    json.writeNumberField("parts", quality.partCount());
    json.writeNumberField("imbalance", quality.imbalances()[0]);
    if (!otherImbalances.isEmpty()) {
      json.writeArrayFieldStart("otherImbalances");
      for (double imbalance : otherImbalances) {
        json.writeNumber(imbalance);
      }
      json.writeEndArray();
      json.writeNumberField("constraints", quality.imbalances().length);
    }
    json.writeNumberField("tolerance", tolerance);
    json.writeBooleanField("toleranceMet", quality.toleranceMet());
    json.writeNumberField("emptyParts", quality.emptyParts());
    if (quality.hasNeighbours()) {
      json.writeNumberField("edges", quality.edges());
      json.writeObjectField("edgeCut", written(quality.edgeCut()));
      writeLevels(json, "levelCuts", quality.levelCuts());
      json.writeNumberField("commVolume", quality.commVolume());
      json.writeNumberField("maxNeighbours", mostNeighbours());
      json.writeNumberField("disconnectedParts", quality.disconnectedParts());
    }
    if (showsNets) {
      json.writeObjectField("connectivity", written(quality.connectivity()));
      writeLevels(json, "levelConnectivities", quality.levelConnectivities());
      json.writeObjectField("cutNets", written(quality.cutNets()));
      json.writeObjectField("maxSent", most(quality.partSent()));
      json.writeObjectField("maxReceived", most(quality.partReceived()));
    }
    if (showsMoves) {
      json.writeNumberField("movedObjects", quality.movedObjects());
      json.writeNumberField("movedShare", quality.movedShare());
    }
  }

  private static void writeLevels(JsonGenerator json, String name, double[] cuts)
      throws IOException {
    if (cuts.length > 1) {
      json.writeArrayFieldStart(name);
      for (double cut : cuts) {
        json.writeObject(written(cut));
      }
      json.writeEndArray();
    }
  }

  private static Number most(double[] ofParts) {
    return written(Arrays.stream(ofParts).max().orElseThrow());
  }

  private int mostNeighbours() {
    return Arrays.stream(quality.partNeighbours()).max().orElseThrow();
  }

  private String judged(double imbalance) {
    return ratio(imbalance)
        + " (tolerance "
        + tolerance
        + (imbalance <= tolerance ? " met)" : " missed)");
  }

  private static String ratio(double value) {
    return String.format(Locale.ROOT, "%.6f", value);
  }
}
