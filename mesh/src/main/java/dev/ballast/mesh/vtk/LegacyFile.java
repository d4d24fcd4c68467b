package dev.ballast.mesh.vtk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.mesh.input.NumberSink;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.overlap.Piece;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows the sections of a legacy file, of any version: an unstructured grid, or polygonal data.
 */
final class LegacyFile {
  private static final IntList KINDS_IN_ORDER =
      IntList.of(CellKind.POLY_VERTEX, CellKind.POLY_LINE, CellKind.POLYGON, CellKind.STRIP);

  private final TextScanner text;
  private final VtkContents.Piece piece;
  private LegacyArrays arrays;

  /** Whether cells have offsets, as from version 5 on, or each starts with its size. */
  private boolean hasOffsets;

  /** What the latest POINT_DATA or CELL_DATA is about. */
  private BiFunction<String, Long, VtkContents.@Nullable Target> targets =
      (name, components) -> null;

  private long tuples;

  /** VTK counts polygonal cells kind by kind, whatever the order of their sections. */
  private int latestKind;

  private boolean kindsInOrder = true;

  LegacyFile(TextScanner text, VtkContents contents) {
    this.text = text;
    piece = contents.new Piece();
    arrays = new LegacyArrays(text, false);
  }

  void read() throws IOException {
    try {
      readHeader();
      while (text.skipComments()) {
        readSection(nextKeyword());
      }
      piece.finish();
    } catch (IllegalArgumentException fault) {
      throw text.error(String.valueOf(fault.getMessage()));
    }
  }

  private void readHeader() throws IOException {
    if (!text.startsWith(VtkReader.BANNER)) {
      throw text.expected("a first line such as '" + VtkReader.BANNER + " Version 3.0', or XML");
    }
    for (int word = 0; word < 4; word++) {
      text.nextWord();
    }
    hasOffsets = text.nextWord().matches("([5-9]|\\d\\d+)\\..*");
    for (int line = 0; line < 2; line++) { // The second is a title, and may be blank.
      text.skipRestOfLine();
      text.startBytes();
    }
    arrays = new LegacyArrays(text, require("ASCII", "BINARY").equals("BINARY"));
    require("DATASET");
    String dataset = nextKeyword();
    if (!dataset.matches("UNSTRUCTURED_GRID|POLYDATA")) {
      throw text.error(
          "the dataset is %s, but only UNSTRUCTURED_GRID and POLYDATA are read; ParaView's filter Append Datasets makes the first"
              .formatted(TextScanner.quote(dataset)));
    }
  }

  private String nextKeyword() throws IOException {
    text.skipComments();
    return text.nextWord().toUpperCase(Locale.ROOT);
  }

  private String require(String... keywords) throws IOException {
    text.skipComments();
    for (String keyword : keywords) {
      if (text.startsWith(keyword)) {
        text.nextWord();
        return keyword;
      }
    }
    throw text.expected(String.join(" or ", keywords));
  }

  private void readSection(String keyword) throws IOException {
    switch (keyword) {
      case "POINTS" -> {
        long count = text.nextNatural("the number of points");
        piece.countPoints(count);
        arrays.read(text.nextWord(), count, 3, keyword, piece.coordinates());
      }
      case "CELLS" -> readCells();
      case "CELL_TYPES" ->
          arrays.read(
              "int",
              text.nextNatural("the number of cells"),
              1,
              keyword,
              piece.ofCells(piece.types()));
      case "VERTICES" -> readCellsOfType(CellKind.POLY_VERTEX);
      case "LINES" -> readCellsOfType(CellKind.POLY_LINE);
      case "POLYGONS" -> readCellsOfType(CellKind.POLYGON);
      case "TRIANGLE_STRIPS" -> readCellsOfType(CellKind.STRIP);
      case "POINT_DATA", "CELL_DATA" -> {
        tuples = text.nextNatural("a number of points or cells");
        targets = keyword.equals("CELL_DATA") ? this::cellArray : piece::pointArray;
      }
      case "FIELD" -> readField();
      default -> readAttribute(keyword);
    }
  }

  private VtkContents.@Nullable Target cellArray(String name, long components) {
    VtkContents.Target target = piece.cellArray(name, components);
    if (target != null && !kindsInOrder) {
      throw new IllegalArgumentException(
          "with cell data, the sections must come in VTK's order: VERTICES, LINES, POLYGONS");
    }
    return target;
  }

  private void readCellsOfType(int type) throws IOException {
    kindsInOrder &= KINDS_IN_ORDER.indexOf(type) >= latestKind;
    latestKind = KINDS_IN_ORDER.indexOf(type);
    NumberSink types = piece.types();
    for (long left = readCells(); left > 0; left--) {
      types.addWhole(type);
    }
  }

  /** Returns their number. */
  private long readCells() throws IOException {
    long count = text.nextNatural("the number of cells");
    long values = text.nextNatural("the size of the cells' list");
    text.endLine();
    if (!hasOffsets) {
      piece.countCells(count);
      SizedCells cells = new SizedCells();
      arrays.read(
          "int",
          values,
          1,
          "CELLS",
          VtkContents.Target.exactly(values, NumberSink.ofWholes("cells' points", cells)));
      if (cells.count != count || cells.left > 0) {
        throw text.error(
            "the header promises %d cells, but its %d values hold others".formatted(count, values));
      }
      return count;
    }
    piece.countCells(Math.max(0, count - 1));
    NumberSink ends = piece.offsets();
    boolean[] first = {true};
    require("OFFSETS");
    arrays.read(
        text.nextWord(),
        count,
        1,
        "OFFSETS",
        VtkContents.Target.exactly(
            count,
            NumberSink.ofWholes(
                "offsets",
                offset -> {
                  if (!first[0] || offset != 0) {
                    ends.addWhole(offset);
                  }
                  first[0] = false;
                })));
    require("CONNECTIVITY");
    arrays.read(text.nextWord(), values, 1, "CONNECTIVITY", piece.connectivity());
    return Math.max(0, count - 1);
  }

  /** Takes cells that each start with their size. */
  private final class SizedCells implements LongConsumer {
    long count;
    long left;

    @Override
    public void accept(long value) {
      if (left > 0) {
        piece.addNode(value);
        left--;
      } else {
        piece.addSize(value);
        left = value;
        count++;
      }
    }
  }

  private void readField() throws IOException {
    text.nextWord();
    for (long left = text.nextNatural("the number of arrays"); left > 0; left--) {
      if (!text.skipBlankLines()) {
        throw text.cutOff("an array");
      }
      String name = nextName();
      if (!name.equals("NULL_ARRAY")) {
        long components = text.nextNatural("the number of components");
        long count = text.nextNatural("the number of tuples");
        readData(text.nextWord(), count, components, name);
      }
    }
  }

  private void readAttribute(String keyword) throws IOException {
    String name = nextName();
    String colours = arrays.binary() ? "unsigned_char" : "float";
    switch (keyword) {
      case "SCALARS" -> readScalars(name);
      case "GLOBAL_IDS", "PEDIGREE_IDS", "EDGE_FLAGS" -> readData(text.nextWord(), tuples, 1, name);
      case "VECTORS", "NORMALS" -> readData(text.nextWord(), tuples, 3, name);
      case "TENSORS6" -> readData(text.nextWord(), tuples, 6, name);
      case "TENSORS" -> readData(text.nextWord(), tuples, 9, name);
      case "TEXTURE_COORDINATES" -> {
        long components = text.nextNatural("a dimension");
        arrays.read(text.nextWord(), tuples, components, name, null);
      }
      case "COLOR_SCALARS" -> readColours(colours, name);
      case "LOOKUP_TABLE" ->
          arrays.read(colours, text.nextNatural("the table's size"), 4, name, null);
      default ->
          throw text.error(
              "expected a keyword such as POINTS or CELL_DATA, but found "
                  + TextScanner.quote(keyword));
    }
  }

  /** VTK writes any scalars of one byte as colours, which in ASCII run from 0 to 1. */
  private void readColours(String type, String name) throws IOException {
    long components = text.nextNatural("the number of components");
    VtkContents.Target bytes = targets.apply(name, components);
    arrays.read(
        type,
        tuples,
        components,
        name,
        bytes == null || arrays.binary()
            ? bytes
            : VtkContents.Target.exactly(
                bytes.most(),
                NumberSink.ofReals(share -> bytes.sink().addWhole(Math.round(255 * share)))));
  }

  private void readScalars(String name) throws IOException {
    String type = text.nextWord();
    long components = text.hasWord() ? text.nextNatural("the number of components") : 1;
    require("LOOKUP_TABLE");
    text.nextWord();
    readData(type, tuples, components, name);
  }

  private void readData(String type, long count, long components, String name) throws IOException {
    arrays.read(
        type,
        count,
        components,
        name,
        targets.apply(name, type.matches("(?i)bit|(utf8_)?string") ? 0 : components));
  }

  /** VTK writes a blank in a name as %20. */
  private String nextName() throws IOException {
    return URLDecoder.decode(
        text.nextWord().replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }
}
