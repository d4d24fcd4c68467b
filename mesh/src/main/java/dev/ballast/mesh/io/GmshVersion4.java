package dev.ballast.mesh.io;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;

/** Gmsh's format 4.1: a header with totals, and then a block for each part of the geometry. */
final class GmshVersion4 extends GmshLayout {
  private record Header(String entries, long blocks, long total) {}

  /** Reads a block of at most {@code remaining} entries, and returns how many it had. */
  private interface BlockReader {
    int read(long remaining) throws IOException;
  }

  final GmshEntities entities;

  GmshVersion4(TextScanner text, GmshFields fields, GmshCells cells) {
    super(text, fields, cells);
    entities = new GmshEntities(fields);
  }

  @Override
  void readNodes() throws IOException {
    Header header = readHeader("nodes");
    checkNodeTotal(header.total());
    readBlocks(header, this::readNodeBlock);
  }

  @Override
  void readElements() throws IOException {
    Header header = readHeader("elements");
    checkElementTotal(header.total());
    readBlocks(header, this::readElementBlock);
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

  private int readNodeBlock(long remaining) throws IOException {
    int dimension = readEntity().dimension();
    boolean parametric = fields.nextNatural("0 or 1, for parametric coordinates") != 0;
    int count = readBlockSize(remaining);
    fields.endRecord();
    LongArrayList tags = new LongArrayList();
    for (int node = 0; node < count; node++) {
      fields.startRecord(); // Left open, since some programs write several tags on a line.
      tags.add(fields.nextSize("a node tag"));
    }
    for (int node = 0; node < count; node++) {
      fields.startRecord();
      readPosition(tags.getLong(node));
      skipParameters(parametric ? dimension : 0);
      fields.endRecord();
    }
    return count;
  }

  private int readElementBlock(long remaining) throws IOException {
    Entity entity = readEntity();
    int[] groups = entities.groupsOf(entity);
    boolean ghosts = entities.holdsGhosts(entity);
    GmshElementType type = readElementType();
    int count = readBlockSize(remaining);
    fields.endRecord();
    for (int element = 0; element < count; element++) {
      fields.startRecord();
      fields.nextSize("an element tag");
      long[] nodes = readElementNodes(type);
      if (!ghosts) {
        cells.addElement(type.shape(), nodes, groups);
      }
    }
    cells.skipGhosts(ghosts ? count : 0);
    return count;
  }
}
