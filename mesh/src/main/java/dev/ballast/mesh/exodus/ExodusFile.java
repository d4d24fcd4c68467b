package dev.ballast.mesh.exodus;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.NumberSink;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Spool;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.listing.ElementSpool;
import dev.ballast.mesh.table.TagNames;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The arrays of an Exodus file, on their way to the ranks. A fault is an {@link
 * IllegalArgumentException}.
 */
final class ExodusFile {
  // An entry of a node set.
  static final int MEMBER = 0;
  static final int SET = 1;
  static final int WIDTH = 2;

  /** What an element's first two sides are. */
  enum Sides {
    EDGES_OR_FACES,
    SHELL_FACES,
    /** A plain triangle in space is a shell to Cubit, but not to libMesh. */
    EITHER
  }

  /** What is not read, by the first array of each. */
  private static final Map<String, String> UNREAD =
      new TreeMap<>(
          Map.of(
              "attrib1",
              "element attributes",
              "name_elem_var",
              "element variables",
              "els_prop1",
              "element sets",
              "es_prop1",
              "edge sets",
              "fs_prop1",
              "face sets"));

  final Reading reading;
  final List<Spool> axes;
  final ElementSpool elements;

  // For each entry of a side set.
  final Spool sideSetElements;
  final Spool sideSetPositions;
  final Spool sideSetKinds;
  final Spool sideSetSides;

  final Spool nodeSetNodes;

  // Known to rank 0.
  Groups sideSets = Groups.none("side sets");
  Groups nodeSets = Groups.none("node sets");
  final SortedMap<Long, String> blockNames = new TreeMap<>();

  private final LongArrayList blockStarts = new LongArrayList();
  private final List<Sides> sidesOfBlock = new ArrayList<>();
  private int dimensions;
  private long nodeCount;
  private long elementCount;
  private long cutToCorners;

  ExodusFile(Reading reading) {
    this.reading = reading;
    axes = List.of(reading.newSpool(), reading.newSpool(), reading.newSpool());
    elements = new ElementSpool(reading);
    sideSetElements = reading.newSpool();
    sideSetPositions = reading.newSpool();
    sideSetKinds = reading.newSpool();
    sideSetSides = reading.newSpool();
    nodeSetNodes = reading.newSpool();
  }

  void read(ArrayFile file) throws IOException {
    readNodes(file);
    Groups blocks = Groups.read(file, "element blocks", "eb", "connect", reading);
    for (int block = 0; block < blocks.count(); block++) {
      if (file.has("facconn" + (block + 1))) {
        throw refusedType("NFACED", blocks.numbers().get(block));
      }
      if (file.isUnwritten("connect" + (block + 1))) {
        throw new IllegalArgumentException(
            "block "
                + blocks.numbers().get(block)
                + " has elements, but their nodes were never written");
      }
      if (file.has("connect" + (block + 1))) {
        readBlock(
            file, "connect" + (block + 1), blocks.numbers().get(block), blocks.names().get(block));
      }
    }
    if (elementCount == 0) {
      throw new IllegalArgumentException("the file has no elements");
    }
    if (cutToCorners > 0) {
      reading.warn(cutToCorners + " cells of higher order are taken by their corners alone");
    }
    List<String> unread = UNREAD.keySet().stream().filter(file::has).map(UNREAD::get).toList();
    if (!unread.isEmpty()) {
      reading.warn(
          "left out the "
              + String.join(", ", unread)
              + "; blocks, side sets and node sets are read");
    }
    sideSets = Groups.read(file, sideSets.kind(), "ss", "elem_ss", reading);
    nodeSets = Groups.read(file, nodeSets.kind(), "ns", "node_ns", reading);
    for (int set = 0; set < sideSets.count(); set++) {
      readSideSet(file, set);
    }
    for (int set = 0; set < nodeSets.count(); set++) {
      readNodeSet(file, set);
    }
  }

  private void readNodes(ArrayFile file) throws IOException {
    if (file.has("coord")) {
      long[] shape = shape(file, "coord", 2);
      Limits.requireWithin(shape[0], 3, "dimensions");
      dimensions = (int) shape[0];
      countNodes(shape[1]);
      long[] read = {0};
      file.read(
          "coord",
          NumberSink.ofReals(value -> axes.get((int) (read[0]++ / nodeCount)).addDouble(value)));
    } else if (file.has("coordx")) {
      countNodes(shape(file, "coordx", 1)[0]);
      for (; dimensions < 3 && file.has("coord" + "xyz".charAt(dimensions)); dimensions++) {
        file.read(
            "coord" + "xyz".charAt(dimensions),
            NumberSink.ofReals(axes.get(dimensions)::addDouble));
      }
    } else {
      throw new IllegalArgumentException(
          file.has("cellsOnCell")
              ? "this is an MPAS grid; give its graph.info"
              : "this is netCDF or HDF5, but not Exodus II: it has no coordinates named coord or coordx");
    }
    if (axes.stream().limit(dimensions).anyMatch(axis -> axis.size() != nodeCount)) {
      throw new IllegalArgumentException("the arrays of coordinates differ in length");
    }
  }

  private void countNodes(long count) {
    Limits.requireWithin(count, reading.limit(Limits.MAX_OBJECTS), "nodes");
    nodeCount = count;
  }

  private void readBlock(ArrayFile file, String array, int number, String name) throws IOException {
    String type = text(file.attribute(array, "elem_type")).toUpperCase(Locale.ROOT);
    long[] shape = file.shape(array);
    Topology topology = shape.length == 2 ? Topology.of(type, shape[1], dimensions) : null;
    if (topology == null) {
      throw refusedType(type, number);
    }
    if (shape[1] < topology.shape.corners() || shape[1] > ElementSpool.MOST) {
      throw new IllegalArgumentException(
          "the elements of block %d have %d nodes, which does not fit their type, %s"
              .formatted(number, shape[1], TextScanner.quote(type)));
    }
    Limits.requireWithin(
        Math.max(shape[0], elementCount + shape[0]), reading.limit(Limits.MAX_OBJECTS), "elements");
    sidesOfBlock.add(
        type.contains("SHELL")
            ? Sides.SHELL_FACES
            : topology == Topology.TRIANGLE && dimensions == 3
                ? Sides.EITHER
                : Sides.EDGES_OR_FACES);
    blockStarts.add(elementCount);
    blockNames.put(TagNames.key(topology.shape.dimension(), number), name);

    long[] nodes = new long[(int) shape[1]];
    int[] order = topology.order(nodes.length);
    int[] groups = {number};
    int[] filled = {0};
    file.read(
        array,
        NumberSink.ofWholes(
            "elements' nodes",
            node -> {
              nodes[filled[0]++] = requireNode(node, "block", number);
              if (filled[0] == nodes.length) {
                for (int position : order) {
                  elements.addNode(nodes[position]);
                }
                elements.endElement(
                    topology.shape, order.length, groups, MalformedFileException.NO_LINE);
                filled[0] = 0;
              }
            }));
    elementCount += shape[0];
    cutToCorners += order.length < nodes.length ? shape[0] : 0;
  }

  private static IllegalArgumentException refusedType(String type, int block) {
    return new IllegalArgumentException(
        "the elements of block %d are of the type %s, but Ballast takes only the standard shapes"
            .formatted(block, TextScanner.quote(type)));
  }

  @SuppressWarnings("EnumOrdinal") // All ranks run one release.
  private void readSideSet(ArrayFile file, int set) throws IOException {
    int number = sideSets.numbers().get(set);
    if (file.has("elem_ss" + (set + 1)) && file.has("side_ss" + (set + 1))) {
      file.read(
          "elem_ss" + (set + 1),
          NumberSink.ofWholes(
              "side sets' elements",
              element -> {
                if (element < 1 || element > elementCount) {
                  throw new IllegalArgumentException(
                      "side set %d has the element %d, but they run from 1 to %d"
                          .formatted(number, element, elementCount));
                }
                int found =
                    Arrays.binarySearch(blockStarts.elements(), 0, blockStarts.size(), element - 1);
                sideSetElements.add(element - 1);
                sideSetPositions.add(set);
                sideSetKinds.add(sidesOfBlock.get(found < 0 ? -found - 2 : found).ordinal());
              }));
      file.read("side_ss" + (set + 1), NumberSink.ofWholes("sides", sideSetSides::add));
    }
    if (sideSetElements.size() != sideSetSides.size()
        || file.has("elem_ss" + (set + 1)) != file.has("side_ss" + (set + 1))) {
      throw new IllegalArgumentException(
          "side set " + number + " has not one side for each of its elements");
    }
  }

  private void readNodeSet(ArrayFile file, int set) throws IOException {
    int number = nodeSets.numbers().get(set);
    if (file.has("node_ns" + (set + 1))) {
      file.read(
          "node_ns" + (set + 1),
          NumberSink.ofWholes(
              "node sets' nodes",
              node -> {
                nodeSetNodes.add(requireNode(node, "node set", number));
                nodeSetNodes.add(set);
              }));
    }
  }

  private long requireNode(long node, String kind, int number) {
    if (node < 1 || node > nodeCount) {
      throw new IllegalArgumentException(
          "%s %d has the node %d, but they run from 1 to %d"
              .formatted(kind, number, node, nodeCount));
    }
    return node;
  }

  private static long[] shape(ArrayFile file, String array, int rank) {
    long[] shape = file.shape(array);
    if (shape.length != rank) {
      throw new IllegalArgumentException(
          "the array %s has %d dimensions, but should have %d"
              .formatted(array, shape.length, rank));
    }
    return shape;
  }

  /** Returns a C string, on one line. */
  static String text(String padded) {
    return padded.replaceFirst("(?s)\0.*", "").replaceAll("\\p{Cc}", " ").strip();
  }
}
