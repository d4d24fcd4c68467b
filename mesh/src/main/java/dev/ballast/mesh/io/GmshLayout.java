package dev.ballast.mesh.io;

import java.io.IOException;

/** How one version of Gmsh's format lays out nodes and elements, and what the versions share. */
abstract sealed class GmshLayout permits GmshVersion2, GmshVersion4 {
  /** The most nodes, or elements, in a section. Eight corners for each still fit one array. */
  private static final int MAX_COUNT = 250_000_000;

  final TextScanner text;
  final GmshFields fields;
  final GmshCells cells;
  private final long[][] nodeTagsByLength = new long[GmshElementType.MAX_NODES + 1][];

  GmshLayout(TextScanner text, GmshFields fields, GmshCells cells) {
    this.text = text;
    this.fields = fields;
    this.cells = cells;
  }

  /** Reads what stands between {@code $Nodes} and its end. */
  abstract void readNodes() throws IOException;

  /** Reads what stands between {@code $Elements} and its end. */
  abstract void readElements() throws IOException;

  /** Refuses a header's number of nodes unless the file could hold it. */
  final void checkNodeTotal(long total) throws FileFormatException {
    checkTotal(total, "nodes", fields.leastBytes(1, 3));
  }

  /** Refuses a header's number of elements unless the file could hold it. */
  final void checkElementTotal(long total) throws FileFormatException {
    checkTotal(total, "elements", fields.leastBytes(2, 0));
  }

  final void checkTotal(long total, String entries, int leastBytesEach) throws FileFormatException {
    String promise = "the header promises " + total + " " + entries;
    if (total > text.maxBytes() / leastBytesEach) {
      throw text.error(promise + ", more than a file of this size can hold; is it cut off?");
    }
    if (total > MAX_COUNT) {
      throw text.error(promise + ", more than the limit of " + MAX_COUNT);
    }
  }

  final int readBlockSize(long remaining) throws IOException {
    long count = fields.nextSize("the block's size");
    if (count > remaining) {
      throw text.error(
          "the block has " + count + " entries, but the section's header leaves only " + remaining);
    }
    return (int) count;
  }

  /** A part of the geometry. */
  record Entity(int dimension, int tag) {}

  /** Reads which part of the geometry something lies on. */
  final Entity readEntity() throws IOException {
    int dimension = fields.nextNatural("an entity's dimension");
    if (dimension > 3) {
      throw text.error("an entity's dimension is " + dimension + ", but must be 0 to 3");
    }
    return new Entity(dimension, fields.nextInteger("an entity's tag"));
  }

  final void readPosition(long nodeTag) throws IOException {
    double x = fields.nextReal("an x coordinate");
    double y = fields.nextReal("a y coordinate");
    double z = fields.nextReal("a z coordinate");
    cells.addNode(nodeTag, x, y, z);
  }

  final void skipParameters(int count) throws IOException {
    for (int parameter = 0; parameter < count; parameter++) {
      fields.nextReal("a parametric coordinate");
    }
  }

  final GmshElementType readElementType() throws IOException {
    int number = fields.nextNatural("an element type");
    GmshElementType type = GmshElementType.of(number);
    if (type == null) {
      throw text.error(
          "element type " + number + " is not supported; the standard shapes are, to order 5");
    }
    return type;
  }

  /** Reads the node tags that end an element's record, into an array that is reused. */
  final long[] readElementNodes(GmshElementType type) throws IOException {
    if (nodeTagsByLength[type.nodes()] == null) {
      nodeTagsByLength[type.nodes()] = new long[type.nodes()];
    }
    long[] tags = nodeTagsByLength[type.nodes()];
    for (int node = 0; node < tags.length; node++) {
      tags[node] = fields.nextSize("a node tag");
    }
    fields.endRecord();
    return tags;
  }
}
