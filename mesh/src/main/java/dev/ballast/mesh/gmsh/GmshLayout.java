package dev.ballast.mesh.gmsh;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;

/** How one version of Gmsh's format lays out nodes and elements, and what the versions share. */
abstract sealed class GmshLayout permits GmshVersion2, GmshVersion4 {

  final TextScanner text;
  final GmshFields fields;
  final GmshContents contents;

  GmshLayout(TextScanner text, GmshFields fields, GmshContents contents) {
    this.text = text;
    this.fields = fields;
    this.contents = contents;
  }

  /** Reads what stands between {@code $Nodes} and its end. */
  abstract void readNodes() throws IOException;

  /**
   * Reads what stands between {@code $Elements} and its end, and returns the number of elements.
   */
  abstract long readElements() throws IOException;

  /** Refuses a header's number of nodes unless the file could hold it. */
  final void checkNodeTotal(long total) throws MalformedFileException {
    checkTotal(total, "nodes", fields.leastBytes(1, 3));
  }

  /** Refuses a header's number of elements unless the file could hold it. */
  final void checkElementTotal(long total) throws MalformedFileException {
    checkTotal(total, "elements", fields.leastBytes(2, 0));
  }

  final void checkTotal(long total, String entries, int leastBytesEach)
      throws MalformedFileException {
    String promise = "the header promises " + total + " " + entries;
    if (total > text.maxBytes() / leastBytesEach) {
      throw text.error(promise + ", more than a file of this size can hold; is it cut off?");
    }
    Limits.requireWithin(text, total, contents.reading.limit(Limits.MAX_OBJECTS), entries);
  }

  final long readBlockSize(long remaining) throws IOException {
    long count = fields.nextSize("the block's size");
    if (count > remaining) {
      throw text.error(
          "the block has " + count + " entries, but the section's header leaves only " + remaining);
    }
    return count;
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

  /**
   * Reads each of so many records, or just those in this rank's bytes. In binary, each has so many
   * sizes and reals.
   */
  final void forEachRecord(long count, int sizes, int reals, SharedFiles.Step record)
      throws IOException {
    fields.forEachRecord(contents.reading, count, fields.leastBytes(sizes, reals), record);
  }

  final void readNodeTag() throws IOException {
    fields.startRecord();
    contents.addNodeTag(fields.nextSize("a node tag"), text.line());
  }

  final void readPosition() throws IOException {
    contents.addCoordinate(fields.nextReal("an x coordinate"));
    contents.addCoordinate(fields.nextReal("a y coordinate"));
    contents.addCoordinate(fields.nextReal("a z coordinate"));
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

  /** Reads the node tags that end an element's record, and lists the element. */
  final void readElementNodes(GmshElementType type, int[] groups) throws IOException {
    for (int node = 0; node < type.nodes(); node++) {
      contents.elements.addNode(fields.nextSize("a node tag"));
    }
    fields.endRecord();
    contents.elements.endElement(type.shape(), type.nodes(), groups, text.line());
  }
}
