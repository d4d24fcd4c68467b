package dev.ballast.mesh.vtk;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.loadbalance.graph.StarForest;
import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Runs;
import dev.ballast.mesh.listing.ListedElements;
import dev.ballast.mesh.listing.ListedNodes;
import dev.ballast.mesh.listing.Listing;
import dev.ballast.mesh.listing.Repeats;
import dev.ballast.mesh.table.NodeTable;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.mesh.table.Rendezvous;
import dev.ballast.mesh.table.TagNames;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Shipment;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link Listing} of a grid's arrays: it joins the pieces at their shared points, leaves
 * out their ghost cells, and puts cells that Ballast has written back in order. Every method is
 * collective.
 */
final class VtkListing {
  private final VtkContents contents;
  private final Reading reading;
  private final Group group;
  private final Ownership points;
  private final Ownership cells;
  private final long pieces;
  private long cutToCorners;

  private VtkListing(VtkContents contents) {
    this.contents = contents;
    reading = contents.reading;
    group = reading.group;
    points = Runs.equal(group, contents.coordinates.total() / 3);
    cells = Runs.equal(group, contents.types.total());
    pieces = reading.fromRoot(contents.piecesWithPoints);
  }

  static Listing of(VtkContents contents) throws IOException {
    return new VtkListing(contents).list();
  }

  private Listing list() throws IOException {
    double[] coordinates = contents.coordinates.takeDoubles(points, 3);
    long[] ids = nodeIds(coordinates);
    ListedNodes nodes =
        new ListedNodes(
            new NodeTable(ids == null ? Runs.ids(points) : ids, coordinates),
            new long[0],
            /* mayRepeat= */ true);
    if (cells.total() == 0 || reading.fromRoot(contents.isCloud())) {
      return listing(nodes, vertices(nodes.table().ids()), List.of());
    }

    Lists<long[]> listed = contents.connectivity.takeLists(contents.sizes.takeInts(cells));
    Lists<long[]> ofCells =
        ids == null ? listed : listed.with(ArrayKind.LONGS, points.lookUp(listed.values(), ids));
    int[] types = contents.types.takeInts(cells);
    int[] tags =
        contents.tags.total() > 0 && reading.fromRoot(contents.tagsAreWhole)
            ? contents.tags.takeInts(cells)
            : new int[cells.size()];
    int[] own = withoutGhosts();
    ListedElements elements = SharedFiles.agree(group, () -> convert(own, types, ofCells, tags));
    long cut = reading.sum(cutToCorners);
    if (cut > 0) {
      reading.warn(cut + " cells of higher order are taken by their corners alone");
    }
    if (pieces > 1 && contents.ghosts.total() == 0) {
      warnOfRepeats(elements);
    }
    List<double[]> weights =
        contents.weights.stream()
            .map(kind -> ArrayKind.DOUBLES.select(kind.takeDoubles(cells, 1), own, 1))
            .toList();
    try (Shipment home = inOrderOfId(own)) {
      return home == null
          ? listing(nodes, elements, weights)
          : listing(
              nodes,
              elements.carriedBy(home),
              weights.stream().map(kind -> home.carry(kind, 1)).toList());
    }
  }

  private void warnOfRepeats(ListedElements elements) {
    int highest = elements.dimension(group);
    ListedElements solid =
        group.agree(
            () ->
                elements.select(
                    IntStream.range(0, elements.size())
                        .filter(row -> elements.shape(row).dimension() == highest)
                        .toArray()));
    long repeats = reading.sum(solid.size() - Repeats.merge(group, solid).size());
    if (repeats > 0) {
      reading.warn(
          repeats
              + " cells repeat others, but are not marked in vtkGhostType, and so are cells of their own");
    }
  }

  private static Listing listing(
      ListedNodes nodes, ListedElements elements, List<double[]> weights) {
    return new Listing(nodes, elements, 0, new long[0], new TagNames(new TreeMap<>()), weights);
  }

  private static ListedElements vertices(long[] ids) {
    ListedElements.Builder vertices = new ListedElements.Builder();
    for (long id : ids) {
      vertices.addNode(id);
      vertices.endElement(ReferenceCell.POINT, 0);
    }
    return vertices.build();
  }

  /** Returns null if each point is a node of its own, whose id is its number. */
  private long @Nullable [] nodeIds(double[] coordinates) {
    if (reading.fromRoot(contents.trustsPointIds())) {
      return contents.pointIds.take(points, 1);
    }
    if (pieces < 2) {
      return null;
    }
    reading.warn(
        "the pieces have no global ids for their points, so points in the same place are taken as one node");
    long[] places = new long[points.size()];
    for (int at = 0; at < coordinates.length; at++) {
      places[at / 3] =
          HashCommon.murmurHash3(
              places[at / 3] + Double.doubleToLongBits(coordinates[at] + 0.0) + 1);
    }
    try (Rendezvous alike = new Rendezvous(group, places)) {
      return alike.least(Runs.ids(points));
    }
  }

  private int[] withoutGhosts() {
    long[] ghosts = SparseAllToAll.deliver(group, contents.ghosts.takeShare(1), 1, cells::owner);
    BitSet own = new BitSet();
    own.set(0, cells.size());
    Arrays.stream(ghosts).mapToInt(cells::vertex).forEach(own::clear);
    if (contents.ghosts.total() > 0 && pieces == 1) {
      reading.warn(
          "left out "
              + contents.ghosts.total()
              + " ghost cells, which belong to other files of this split mesh");
    }
    return own.stream().toArray();
  }

  /** Local. */
  private ListedElements convert(int[] own, int[] types, Lists<long[]> nodes, int[] tags)
      throws MalformedFileException {
    if (own.length == 0 && cells.total() == contents.ghosts.total()) {
      throw reading.error("all cells are ghosts");
    }
    ListedElements.Builder elements = new ListedElements.Builder();
    for (int cell : own) {
      CellKind kind = CellKind.of(types[cell], nodes.size(cell));
      if (kind == null) {
        throw reading.error(
            "cell " + cells.address(cell) + " " + CellKind.refusal(types[cell], nodes.size(cell)));
      }
      for (int position : kind.order()) {
        elements.addNode(nodes.values()[nodes.start(cell) + position]);
      }
      elements.endElement(kind.shape(), tags[cell]);
      cutToCorners += kind.order().length < nodes.size(cell) ? 1 : 0;
    }
    return elements.build();
  }

  /**
   * Returns the way from the own cells to their places, or null unless their ids count from 0
   * without gaps.
   */
  private @Nullable Shipment inOrderOfId(int[] own) {
    if (!reading.fromRoot(contents.areOwnPieces())) {
      return null;
    }
    long[] ids = ArrayKind.LONGS.select(contents.cellIds.take(cells, 1), own, 1);
    Ownership places = Runs.equal(group, reading.sum(own.length));
    if (reading.sum(Arrays.stream(ids).filter(id -> id < 0 || id >= places.total()).count()) > 0) {
      if (contents.ghosts.total() > 0 && pieces > 1) {
        reading.warn(
            "the cells' ids have gaps, so pieces may be missing; the ghost cells are left out");
      }
      return null;
    }
    StarForest visits = places.visit(ids);
    int[] arrivals = new int[places.size()];
    Arrays.fill(arrivals, -1);
    for (int arrival = 0; arrival < visits.visited().length; arrival++) {
      arrivals[visits.visited()[arrival]] = arrival;
    }
    if (reading.sum(Arrays.stream(arrivals).filter(arrival -> arrival < 0).count()) > 0) {
      visits.close();
      return null;
    }
    return Shipment.by(group, visits.plan()).ordered(arrivals);
  }
}
