package dev.ballast.mesh.gmsh;

import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;

/** Gmsh's format 4.1: a header with totals, and then a block for each part of the geometry. */
final class GmshVersion4 extends GmshLayout {
  private record Header(String entries, long blocks, long total) {}

  /** Reads a block of at most {@code remaining} entries, and returns how many it had. */
  private interface BlockReader {
    long read(long remaining) throws IOException;
  }

  final GmshEntities entities;

  GmshVersion4(TextScanner text, GmshFields fields, GmshContents contents) {
    super(text, fields, contents);
    entities = new GmshEntities(text, fields);
  }

  @Override
  void readNodes() throws IOException {
    Header header = readHeader("nodes");
    checkNodeTotal(header.total());
    readBlocks(header, this::readNodeBlock);
  }

  @Override
  long readElements() throws IOException {
    Header header = readHeader("elements");
    checkElementTotal(header.total());
    readBlocks(header, this::readElementBlock);
    return header.total();
  }

  private Header readHeader(String entries) throws IOException {
    fields.startData();
    fields.startRecord();
    long blocks = fields.nextSize("the number of blocks");
    long total = fields.nextSize("the number of " + entries);
    fields.nextSize("the least tag");
    fields.nextSize("the greatest tag");
    fields.endRecord();
    checkTotal(blocks, "blocks", fields.leastBytes(1, 0));
    return new Header(entries, blocks, total);
  }

  private void readBlocks(Header header, BlockReader block) throws IOException {
    long found = 0;
    for (long done = 0; done < header.blocks(); done++) {
      fields.startRecord();
      found += block.read(header.total() - found);
    }
    if (found != header.total()) {
      throw text.error(
          "the header promises "
              + header.total()
              + " "
              + header.entries()
              + ", but the blocks hold "
              + found);
    }
  }

  private long readNodeBlock(long remaining) throws IOException {
    int dimension = readEntity().dimension();
    int parameters = fields.nextNatural("0 or 1, for parametric coordinates") != 0 ? dimension : 0;
    long count = readBlockSize(remaining);
    fields.endRecord();
    // A tag's record is left open, since some programs write several on a line.
    forEachRecord(count, 1, 0, this::readNodeTag);
    forEachRecord(
        count,
        0,
        3 + parameters,
        () -> {
          fields.startRecord();
          readPosition();
          skipParameters(parameters);
          fields.endRecord();
        });
    return count;
  }

  private long readElementBlock(long remaining) throws IOException {
    Entity entity = readEntity();
    int[] groups = entities.groupsOf(entity);
    boolean ghosts = entities.holdsGhosts(entity);
    GmshElementType type = readElementType();
    long count = readBlockSize(remaining);
    fields.endRecord();
    forEachRecord(
        count,
        1 + type.nodes(),
        0,
        () -> {
          fields.startRecord();
          fields.nextSize("an element tag");
          if (ghosts) {
            skipElementNodes(type);
          } else {
            readElementNodes(type, groups);
          }
        });
    contents.skipGhosts(ghosts ? count : 0);
    return count;
  }

  private void skipElementNodes(GmshElementType type) throws IOException {
    for (int node = 0; node < type.nodes(); node++) {
      fields.nextSize("a node tag");
    }
    fields.endRecord();
  }
}
