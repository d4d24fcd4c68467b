package dev.ballast.mesh.vtk;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.NumberType;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.overlap.Piece;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Follows the elements of a VTU file, or of a PVTU file and each of the pieces that it names. */
final class XmlFile {
  private final TextScanner text;
  private final VtkContents contents;
  private final XMLStreamReader xml;
  private final boolean mayBeIndex;
  private final Deque<String> open = new ArrayDeque<>();
  private final AppendedArrays appended = new AppendedArrays();
  private BinaryArrays binary = new BinaryArrays(ByteOrder.LITTLE_ENDIAN, NumberType.UINT32, null);
  private VtkContents.@Nullable Piece piece;

  private XmlFile(TextScanner text, VtkContents contents, XMLStreamReader xml, boolean mayBeIndex) {
    this.text = text;
    this.contents = contents;
    this.xml = xml;
    this.mayBeIndex = mayBeIndex;
  }

  static void read(TextScanner text, VtkContents contents) throws IOException {
    read(text, contents, /* mayBeIndex= */ true);
  }

  private static void read(TextScanner text, VtkContents contents, boolean mayBeIndex)
      throws IOException {
    try {
      new XmlFile(text, contents, Xml.open(new Markup(text)), mayBeIndex).follow();
    } catch (XMLStreamException e) {
      throw notXml(text, e);
    } catch (Xml.Fault e) {
      throw notXml(text, e.parsing);
    }
  }

  private static IOException notXml(TextScanner text, XMLStreamException e) {
    if (e.getNestedException() instanceof IOException unreadable) {
      return unreadable;
    }
    long line =
        text.line()
            + (e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNumber() - 1));
    return new MalformedFileException(
        text.file(),
        line,
        "the XML is damaged or cut off: "
            + String.valueOf(e.getMessage())
                .replaceFirst("(?s).*Message: ", "")
                .replaceAll("[\\p{C}\\s]+", " "));
  }

  private long line() {
    return text.line() + xml.getLocation().getLineNumber() - 1;
  }

  private void follow() throws IOException, XMLStreamException {
    try {
      while (xml.hasNext()
          && !(xml.isStartElement() && xml.getLocalName().equals("AppendedData"))) {
        if (xml.isStartElement()) {
          if (start(xml.getLocalName())) {
            continue;
          }
        } else if (xml.isEndElement() && open.pop().equals("Piece") && piece != null) {
          appended.finish(piece);
          piece = null;
        }
        xml.next();
      }
      appended.read(text, xml.isStartElement() ? attribute("encoding", "raw") : null, binary);
    } catch (IllegalArgumentException fault) {
      throw new MalformedFileException(
          text.file(), Math.max(1, line()), String.valueOf(fault.getMessage()));
    }
  }

  /** Returns whether it has moved the parser on. */
  private boolean start(String element) throws IOException {
    String parent = open.peek();
    open.push(element);
    if (parent == null) {
      readRoot(element);
    } else if (element.equals("Piece") && parent.equals("UnstructuredGrid")) {
      piece = contents.new Piece();
      piece.countPoints(natural("NumberOfPoints", null));
      piece.countCells(natural("NumberOfCells", "0"));
    } else if (element.equals("Piece") && parent.equals("PUnstructuredGrid") && mayBeIndex) {
      readPiece(attribute("Source", null));
    } else if (element.equals("DataArray") && piece != null) {
      return readArray(piece, parent);
    }
    return false;
  }

  private void readRoot(String element) {
    String type = element.equals("VTKFile") ? attribute("type", null) : element;
    if (!element.equals("VTKFile")
        || !type.matches(mayBeIndex ? "P?UnstructuredGrid" : "UnstructuredGrid")) {
      throw new IllegalArgumentException(
          "the file holds %s, but only a VTKFile's UnstructuredGrid is read; ParaView's filter Append Datasets makes one"
              .formatted(TextScanner.quote(type)));
    }
    String compressor = attribute("compressor", "");
    binary =
        new BinaryArrays(
            attribute("byte_order", "").equals("BigEndian")
                ? ByteOrder.BIG_ENDIAN
                : ByteOrder.LITTLE_ENDIAN,
            type(attribute("header_type", "UInt32")),
            compressor.isEmpty() || type.startsWith("P")
                ? null
                : BinaryArrays.decompressor(compressor));
  }

  private void readPiece(String source) throws IOException {
    Path file = text.file().resolveSibling(source);
    contents.isIndex = true;
    contents.hasJsonBeside |=
        source.matches("(.*/)?part-\\d+\\.vtu")
            && Files.exists(text.file().resolveSibling(source.replaceFirst("vtu$", "json")));
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException("the piece " + TextScanner.quote(source) + " is missing");
    }
    try (TextScanner itsText = TextScanner.open(file)) {
      itsText.skipBlankLines();
      read(itsText, contents, /* mayBeIndex= */ false);
    }
  }

  private boolean readArray(VtkContents.Piece of, String section) throws IOException {
    String name = attribute("Name", section);
    long components = natural("NumberOfComponents", "1");
    if (section.equals("Points") && components != 3) {
      throw new IllegalArgumentException(
          "the points have " + components + " components, but must have 3");
    }
    if (attribute("type", "").matches("String|Bit")) {
      if (section.equals("CellData")) {
        of.cellArray(name, 0);
      }
      return false;
    }
    Supplier<VtkContents.@Nullable Target> target = () -> target(of, section, name, components);
    NumberType type = type(attribute("type", null));
    String format = attribute("format", "ascii").toLowerCase(Locale.ROOT);
    if (format.equals("appended")) {
      appended.add(new AppendedArrays.Array(natural("offset", null), type, name, target));
      return false;
    }
    VtkContents.Target wanted = target.get();
    if (wanted == null) {
      return false;
    }
    InputStream values = Xml.text(xml);
    switch (format) {
      case "ascii" -> readAscii(text.inner(values, line()), type, name, wanted);
      case "binary" -> {
        if (wanted.most() > 0) {
          binary.read(new Base64Stream(values), type, name, wanted);
        }
      }
      default ->
          throw new IllegalArgumentException(
              "the format " + TextScanner.quote(format) + " is none of ascii, binary and appended");
    }
    values.transferTo(OutputStream.nullOutputStream());
    return true;
  }

  private static VtkContents.@Nullable Target target(
      VtkContents.Piece of, String section, String name, long components) {
    return switch (section.equals("Cells") ? "Cells/" + name : section) {
      case "Points" -> of.coordinates();
      case "Cells/connectivity" -> of.connectivity();
      case "Cells/offsets" -> of.ofCells(of.offsets());
      case "Cells/types" -> of.ofCells(of.types());
      case "PointData" -> of.pointArray(name, components);
      case "CellData" -> of.cellArray(name, components);
      default -> null;
    };
  }

  private static void readAscii(
      TextScanner values, NumberType type, String name, VtkContents.Target target)
      throws IOException {
    String what = "a value of " + TextScanner.quote(name);
    long count = 0;
    try {
      for (; count <= target.most() && values.skipBlankLines(); count++) {
        type.read(values, what, target.sink());
      }
      target.requireFit(count, name);
    } catch (IllegalArgumentException fault) {
      throw values.error(String.valueOf(fault.getMessage()));
    }
  }

  private static NumberType type(String name) {
    return Stream.of(NumberType.values())
        .filter(type -> type.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "expected a type of number, such as Int32 or Float64, but found "
                        + TextScanner.quote(name)));
  }

  private String attribute(String name, @Nullable String usual) {
    String value = xml.getAttributeValue(null, name);
    if (value != null && (usual == null || !value.isBlank())) {
      return value.strip();
    }
    if (usual == null) {
      throw new IllegalArgumentException(xml.getLocalName() + " has no " + name);
    }
    return usual;
  }

  private long natural(String name, @Nullable String usual) {
    String value = attribute(name, usual);
    if (!value.matches("\\d{1,18}")) {
      throw new IllegalArgumentException(
          "expected a count as " + name + ", but found " + TextScanner.quote(value));
    }
    return Long.parseLong(value);
  }
}
