package dev.ballast.mesh.io;

import java.io.IOException;

/** Gmsh's format 2.2: a total, always in text, and then a record for each node or element. */
final class GmshVersion2 extends GmshLayout {
  private final int[] group = new int[1];

  GmshVersion2(TextScanner text, GmshFields fields, GmshCells cells) {
    super(text, fields, cells);
  }

  @Override
  void readNodes() throws IOException {
    readNodes(/* parametric= */ false);
  }

  private void readNodes(boolean parametric) throws IOException {
    long total = readTotal("the number of nodes");
    checkNodeTotal(total);
    fields.startData();
    for (long node = 0; node < total; node++) {
      fields.startRecord();
      readPosition(fields.nextSize("a node tag"));
      if (parametric) {
        int dimension = readEntity().dimension();
        skipParameters(dimension == 3 ? 0 : dimension);
      }
      fields.endRecord();
    }
  }

  /** Reads the section that {@code gmsh -save_parametric} writes in place of {@code $Nodes}. */
  void readParametricNodes() throws IOException {
    readNodes(/* parametric= */ true);
  }

  @Override
  void readElements() throws IOException {
    long remaining = readTotal("the number of elements");
    checkElementTotal(remaining);
    fields.startData();
    while (remaining > 0) {
      if (fields instanceof GmshBinaryFields) {
        remaining -= readBinaryBlock(remaining);
      } else {
        readElementLine();
        remaining--;
      }
    }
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
  private int readBinaryBlock(long remaining) throws IOException {
    GmshElementType type = readElementType();
    int count = readBlockSize(remaining);
    int groupTags = fields.nextNatural("the number of tags");
    for (int element = 0; element < count; element++) {
      fields.nextSize("an element tag");
      readElement(type, groupTags);
    }
    return count;
  }

  /** The first tag is the physical group. The entity and any partitions follow. */
  private void readElement(GmshElementType type, int tags) throws IOException {
    group[0] = tags == 0 ? 0 : fields.nextInteger("a group's tag");
    for (int tag = 1; tag < tags; tag++) {
      fields.nextInteger("a group's tag");
    }
    cells.addElement(type.shape(), readElementNodes(type), group);
  }
}
