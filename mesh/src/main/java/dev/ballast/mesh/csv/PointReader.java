package dev.ballast.mesh.csv;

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
import dev.ballast.transport.Internal;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Reads a list of points, one a row, after any {@link Preamble}. */
@Internal
public final class PointReader implements FormatReader<Dataset> {
  private final Reading reading;
  private final boolean xyz;
  private final Spool coordinates;
  private final Spool weights;
  private long count;

  // What the points so far look like.
  private boolean likeRowNumbers = true;
  private boolean likeRadians = true;
  private double firstX;

  /** With {@code xyz}, a number alone on the first line counts the points, as chemists write it. */
  public PointReader(Reading reading, boolean xyz) {
    this.reading = reading;
    this.xyz = xyz;
    coordinates = reading.newSpool();
    weights = reading.newSpool();
  }

  @Override
  public void parse(TextScanner text) throws IOException {
    Row row = new Row(text);
    Preamble preamble = new Preamble(text, row, reading);
    Columns columns = preamble.read(xyz);
    int[] read =
        IntStream.concat(Arrays.stream(columns.axes()), IntStream.of(columns.weight()))
            .filter(column -> column != Columns.NONE)
            .toArray();
    Totals totals = new Totals(read);
    double[] values = new double[read.length];
    // Only the next row tells whether one is the last.
    Row following = row.sibling();
    for (boolean more = true; more; ) {
      more = following.next();
      if (more || count == 0 || !isTotals(row, read, totals)) {
        if (count == preamble.promised) {
          throw row.error("there are more points than the first line's " + preamble.promised);
        }
        Limits.requireBelow(text, count, reading.limit(Limits.MAX_OBJECTS), "points");
        readValues(row, columns, read, values);
        totals.add(values);
        add(row, columns, values);
      }
      Row done = row;
      row = following;
      following = done;
    }
    if (count < preamble.promised) {
      throw text.error(
          "the file ends after %d of %d points; is it cut off?"
              .formatted(count, preamble.promised));
    }
    if (preamble.unnamed && columns.dimensions() == 3 && count > 2 && likeRowNumbers) {
      reading.warn(
          "the first column counts the rows, but is taken as x; if it is an id, add a first line such as 'id,x,y,z'");
    }
    if (columns.space() == Columns.Space.DEGREES && likeRadians) {
      reading.warn(
          "latitudes and longitudes are taken as degrees; if they are radians, name the first 'lat (rad)'");
    }
  }

  private boolean isTotals(Row row, int[] read, Totals totals) throws MalformedFileException {
    boolean sums = totals.areIn(row);
    if (Totals.isLabelled(row) && (sums || !Arrays.stream(read).allMatch(row::isNumber))) {
      reading.warn("left out line " + row.line() + ", which is a row of totals");
      return true;
    }
    if (Totals.isLabelled(row) || (sums && totals.areUnlikelyByChance())) {
      reading.warn(
          "line "
              + row.line()
              + " looks like a row of totals, but is taken as a point; if it is none, remove it");
    }
    return false;
  }

  private static void readValues(Row row, Columns columns, int[] read, double[] values)
      throws MalformedFileException {
    if (row.size() > columns.count() || (row.size() < columns.count() && row.isSplitAtBlanks())) {
      throw row.error("expected %d columns, but found %d".formatted(columns.count(), row.size()));
    }
    for (int at = 0; at < read.length; at++) {
      values[at] =
          at < columns.axes().length ? row.number(read[at], "a coordinate") : row.weight(read[at]);
    }
  }

  private void add(Row row, Columns columns, double[] values) throws MalformedFileException {
    firstX = count == 0 ? values[0] : firstX;
    likeRowNumbers &= (firstX == 0 || firstX == 1) && values[0] == firstX + (double) count;
    count++;
    if (columns.space() == Columns.Space.FLAT) {
      for (int axis = 0; axis < columns.dimensions(); axis++) {
        coordinates.addDouble(values[axis]);
      }
    } else {
      addOnSphere(
          row, values[0], values[1], columns.space() == Columns.Space.DEGREES ? Math.PI / 180 : 1);
    }
    if (columns.weight() != Columns.NONE) {
      weights.addDouble(values[values.length - 1]);
    }
  }

  /** The sphere has radius 1. StrictMath gives the same bits on every machine. */
  private void addOnSphere(Row row, double latitude, double longitude, double radiansEach)
      throws MalformedFileException {
    if (Math.abs(latitude * radiansEach) > Math.PI / 2 + 1e-6) {
      throw row.error("the latitude " + latitude + " lies beyond a pole");
    }
    likeRadians &= Math.abs(latitude) <= Math.PI / 2 && Math.abs(longitude) <= 2 * Math.PI;
    double radius = StrictMath.cos(latitude * radiansEach);
    coordinates.addDouble(radius * StrictMath.cos(longitude * radiansEach));
    coordinates.addDouble(radius * StrictMath.sin(longitude * radiansEach));
    coordinates.addDouble(StrictMath.sin(latitude * radiansEach));
  }

  @Override
  public ObjectSet collect() {
    return collect(Runs.equal(reading.group, reading.fromRoot(count)));
  }

  /** Returns a reader of the coordinates alone, for objects that the ranks hold in these runs. */
  public FormatReader<ObjectSet> placing(Ownership run) {
    return new FormatReader<>() {
      @Override
      public void parse(TextScanner text) throws IOException {
        PointReader.this.parse(text);
      }

      @Override
      public ObjectSet collect() throws IOException {
        return collectCoordinates(run);
      }
    };
  }

  private ObjectSet collectCoordinates(Ownership run) throws MalformedFileException {
    long points = reading.fromRoot(count);
    if (weights.total() > 0) {
      throw reading.error("there is a fourth column or a weight, but only coordinates belong here");
    }
    if (points != run.total()) {
      throw reading.error("there are %d points for %d objects".formatted(points, run.total()));
    }
    return collect(run);
  }

  private ObjectSet collect(Ownership run) {
    int dimensions = (int) (coordinates.total() / run.total());
    ObjectSet.Builder points =
        ObjectSet.builder(Runs.ids(run))
            .coordinates(dimensions, coordinates.takeDoubles(run, dimensions));
    if (weights.total() > 0) {
      points.addWeights(weights.takeDoubles(run, 1));
    }
    return points.build();
  }
}
