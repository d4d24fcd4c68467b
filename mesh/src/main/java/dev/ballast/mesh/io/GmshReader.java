package dev.ballast.mesh.io;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.Shape;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;

/**
 * Reads Gmsh's MSH format, version 4.1 in ASCII, in one pass. Memory grows with what the file
 * holds, never with what its headers promise.
 */
final class GmshReader {
  /** The most nodes, or elements, in a section. Eight corners for each still fit one array. */
  private static final int MAX_COUNT = 250_000_000;

  // The shortest entries are "1\n0 0 0\n" and "1 1\n".
  private static final int MIN_NODE_BYTES = 8;
  private static final int MIN_ELEMENT_BYTES = 4;

  private final TextScanner text;
  private Mesh.Builder mesh = Mesh.builder();
  private boolean sawFormat;
  private int dimension;
  private long elementCount;

  private GmshReader(TextScanner text) {
    this.text = text;
  }

  static Mesh read(TextScanner text) throws IOException {
    try {
      return new GmshReader(text).readSections();
    } catch (IllegalArgumentException refusedByBuilder) {
      throw text.error(String.valueOf(refusedByBuilder.getMessage()));
    }
  }

  private Mesh readSections() throws IOException {
    while (text.skipBlankLines()) {
      if (text.peek() == '$') {
        readSection(text.nextWord());
      } else if (sawFormat) {
        text.skipRestOfLine(); // Gmsh too ignores text between sections.
      } else {
        throw text.expected("$MeshFormat, which starts a Gmsh file");
      }
    }
    if (!sawFormat) {
      throw text.error("the file is empty, or has no $MeshFormat section");
    }
    if (elementCount == 0) {
      throw text.error("the file has no line, surface or volume elements");
    }
    return mesh.build();
  }

  private void readSection(String name) throws IOException {
    String end = "$End" + name.substring(1);
    switch (name) {
      case "$MeshFormat" -> readFormat();
      case "$NOD" -> throw unsupported("1.0");
      case "$Nodes" -> readBlocks("nodes", MIN_NODE_BYTES, this::readNodeBlock);
      case "$Elements" -> readBlocks("elements", MIN_ELEMENT_BYTES, this::readElementBlock);
      default -> {
        skipThrough(end);
        return;
      }
    }
    if (!text.skipBlankLines()) {
      throw text.expected(end);
    }
    String word = text.nextWord();
    if (!word.equals(end)) {
      throw text.error("expected " + end + ", but found " + TextScanner.quote(word));
    }
  }

  private void skipThrough(String end) throws IOException {
    do {
      text.skipRestOfLine();
      if (!text.skipBlankLines()) {
        throw text.expected(TextScanner.quote(end));
      }
    } while (text.peek() != '$' || !text.nextWord().equals(end));
  }

  private void readFormat() throws IOException {
    text.skipBlankLines();
    double version = text.nextDouble("the format's version");
    boolean binary = text.nextNatural("0 for ASCII or 1 for binary") != 0;
    if (version != 4.1 || binary) {
      throw unsupported(version + (binary ? " binary" : " ASCII"));
    }
    text.skipRestOfLine();
    sawFormat = true;
  }

  private FileFormatException unsupported(String format) {
    return text.error(
        "Gmsh format "
            + format
            + " is not supported; convert it to 4.1 ASCII with:"
            + " gmsh OLD.msh -save -format msh41 -o NEW.msh");
  }

  /** Reads a block of at most {@code remaining} entries, and returns how many it had. */
  private interface BlockReader {
    long read(long remaining) throws IOException;
  }

  /** Reads what $Nodes and $Elements have in common: a header with totals, then blocks. */
  private void readBlocks(String entries, int minEntryBytes, BlockReader block) throws IOException {
    if (!sawFormat) {
      throw text.error("the " + entries + " come before $MeshFormat");
    }
    text.skipBlankLines();
    long blocks = text.nextNatural("the number of blocks");
    long total = text.nextNatural("the number of " + entries);
    text.nextNatural("the least tag");
    text.nextNatural("the greatest tag");
    text.endLine();
    String promise = "the header promises " + total + " " + entries;
    if (total > text.maxBytes() / minEntryBytes) {
      throw text.error(promise + ", more than a file of this size can hold; is it cut off?");
    }
    if (total > MAX_COUNT) {
      throw text.error(promise + ", more than the limit of " + MAX_COUNT);
    }
    long found = 0;
    for (long done = 0; done < blocks; done++) {
      text.skipBlankLines();
      found += block.read(total - found);
    }
    if (found != total) {
      throw text.error(promise + ", but the blocks hold " + found);
    }
  }

  private long readNodeBlock(long remaining) throws IOException {
    long entityDimension = readEntity();
    boolean parametric = text.nextNatural("0 or 1, for parametric coordinates") != 0;
    long count = readBlockSize(remaining);
    LongArrayList tags = new LongArrayList();
    for (long node = 0; node < count; node++) {
      text.skipBlankLines();
      tags.add(text.nextNatural("a node tag"));
    }
    for (int node = 0; node < count; node++) {
      text.skipBlankLines();
      double x = text.nextDouble("an x coordinate");
      double y = text.nextDouble("a y coordinate");
      double z = text.nextDouble("a z coordinate");
      for (long axis = 0; parametric && axis < entityDimension; axis++) {
        text.nextDouble("a parametric coordinate");
      }
      text.endLine();
      mesh.addNode(tags.getLong(node), x, y, z);
    }
    return count;
  }

  private long readElementBlock(long remaining) throws IOException {
    readEntity();
    long typeNumber = text.nextNatural("an element type");
    GmshElementType type = GmshElementType.of(typeNumber);
    if (type == null) {
      throw text.error(
          "element type " + typeNumber + " is not supported; the standard shapes are, to order 5");
    }
    long count = readBlockSize(remaining);
    if (count > 0 && type.dimension() > dimension) {
      dimension = type.dimension();
      dropElements();
    }
    Shape kept = type.dimension() == dimension ? type.shape() : null;
    long[] nodes = new long[type.nodes()];
    for (long element = 0; element < count; element++) {
      readElement(nodes);
      if (kept != null) {
        mesh.addElement(elementCount++, kept, nodes);
      }
    }
    return count;
  }

  /** Starts again from the nodes alone. It happens at most twice, as the dimension rises. */
  private void dropElements() {
    if (elementCount == 0) {
      return;
    }
    Mesh old = mesh.build();
    mesh = Mesh.builder();
    for (int node = 0; node < old.nodeCount(); node++) {
      mesh.addNode(
          old.nodeId(node),
          old.coordinate(node, 0),
          old.coordinate(node, 1),
          old.coordinate(node, 2));
    }
    elementCount = 0;
  }

  private void readElement(long[] nodes) throws IOException {
    text.skipBlankLines();
    text.nextNatural("an element tag");
    for (int node = 0; node < nodes.length; node++) {
      nodes[node] = text.nextNatural("a node tag");
    }
    text.endLine();
  }

  /** Reads which part of the geometry a block lies on, and returns that part's dimension. */
  private long readEntity() throws IOException {
    long entityDimension = text.nextNatural("a block's dimension");
    text.nextWord(); // The entity's tag, which may be negative.
    return entityDimension;
  }

  private long readBlockSize(long remaining) throws IOException {
    long count = text.nextNatural("the block's size");
    if (count > remaining) {
      throw text.error(
          "the block has " + count + " entries, but the section's header leaves only " + remaining);
    }
    text.endLine();
    return count;
  }
}
