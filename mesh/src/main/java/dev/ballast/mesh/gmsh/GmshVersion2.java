package dev.ballast.mesh.gmsh;

import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.listing.ElementSpool;
import java.io.IOException;

/** Gmsh's format 2.2: a total, always in text, and then a record for each node or element. */
final class GmshVersion2 extends GmshLayout {
  private final int[] group = new int[1];

  GmshVersion2(TextScanner text, GmshFields fields, GmshContents contents) {
    super(text, fields, contents);
  }

  @Override
  void readNodes() throws IOException {
    readNodes(/* parametric= */ false);
  }

  private void readNodes(boolean parametric) throws IOException {
    long total = readTotal("the number of nodes");
    checkNodeTotal(total);
    fields.startData();
    if (parametric && fields instanceof GmshBinaryFields) {
      readUnevenNodes(total);
      return;
    }
    forEachRecord(total, 1, 3, () -> readNode(parametric));
  }

  /**
   * Binary records with parameters differ in length, so each rank passes them all, and keeps those
   * that start in its bytes.
   */
  private void readUnevenNodes(long total) throws IOException {
    for (long node = 0; node < total; node++) {
      forEachRecord(1, 1, 3, () -> readNode(/* parametric= */ false));
      skipEntity();
    }
  }

  private void readNode(boolean parametric) throws IOException {
    readNodeTag();
    readPosition();
    if (parametric) {
      skipEntity();
    }
    fields.endRecord();
  }

  private void skipEntity() throws IOException {
    int dimension = readEntity().dimension();
    skipParameters(dimension == 3 ? 0 : dimension);
  }

  /** Reads the section that {@code gmsh -save_parametric} writes in place of {@code $Nodes}. */
  void readParametricNodes() throws IOException {
    readNodes(/* parametric= */ true);
  }

  @Override
  long readElements() throws IOException {
    long total = readTotal("the number of elements");
    checkElementTotal(total);
    fields.startData();
    if (fields instanceof GmshBinaryFields) {
      for (long remaining = total; remaining > 0; ) {
        remaining -= readBinaryBlock(remaining);
      }
    } else {
      forEachRecord(total, 0, 0, this::readElementLine);
    }
    return total;
  }

  private long readTotal(String what) throws IOException {
    text.skipComments();
    return text.nextNatural(what);
  }

  private void readElementLine() throws IOException {
    fields.startRecord();
    fields.nextSize("an element tag");
    GmshElementType type = readElementType();
    readElement(type, fields.nextNatural("the number of tags"));
  }

  /** Returns the number of elements in the block, which share a type and a number of tags. */
  private long readBinaryBlock(long remaining) throws IOException {
    GmshElementType type = readElementType();
    long count = readBlockSize(remaining);
    int groupTags = fields.nextNatural("the number of tags");
    Limits.requireWithin(text, groupTags, ElementSpool.MOST, "tags for each element");
    forEachRecord(
        count,
        1 + groupTags + type.nodes(),
        0,
        () -> {
          fields.nextSize("an element tag");
          readElement(type, groupTags);
        });
    return count;
  }

  /** The first tag is the physical group. The entity and any partitions follow. */
  private void readElement(GmshElementType type, int tags) throws IOException {
    group[0] = tags == 0 ? 0 : fields.nextInteger("a group's tag");
    for (int tag = 1; tag < tags; tag++) {
      fields.nextInteger("a group's tag");
    }
    readElementNodes(type, group);
  }
}
