package dev.ballast.mesh.vtk;

import dev.ballast.transport.Internal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes VTK's XML files, with arrays in Base64. */
@Internal
public final class VtkWriter {
  /** Whole numbers of every value's size and of Base64's triples, so that chunks join up. */
  private static final int CHUNK_BYTES = 3 << 14;

  private final OutputStream out;
  private final XMLStreamWriter xml;
  private final ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES).order(ByteOrder.LITTLE_ENDIAN);

  private interface Body {
    void write(VtkWriter writer) throws IOException, XMLStreamException;
  }

  private VtkWriter(OutputStream out) throws XMLStreamException {
    this.out = out;
    xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
  }

  /** Writes a VTU file. */
  public static void writeGrid(Grid grid, OutputStream out) throws IOException {
    write(
        "UnstructuredGrid",
        out,
        writer -> {
          writer.open("UnstructuredGrid");
          writer.open(
              "Piece", "NumberOfPoints", grid.pointCount(), "NumberOfCells", grid.cellCount());
          writer.arrays("Points", List.of(grid.points()), true);
          writer.arrays("Cells", grid.cells(), true);
          writer.arrays("PointData", grid.pointData(), true);
          writer.arrays("CellData", grid.cellData(), true);
        });
  }

  /** Writes a PVTU file, for pieces that have the arrays of a grid and lie in files beside it. */
  public static void writeIndex(Grid like, int ghostLayers, List<String> pieces, OutputStream out)
      throws IOException {
    write(
        "PUnstructuredGrid",
        out,
        writer -> {
          writer.open("PUnstructuredGrid", "GhostLevel", ghostLayers);
          writer.arrays("PPoints", List.of(like.points()), false);
          writer.arrays("PPointData", like.pointData(), false);
          writer.arrays("PCellData", like.cellData(), false);
          for (String piece : pieces) {
            writer.open("Piece", "Source", piece);
            writer.close();
          }
        });
  }

  /** Writes a PVD file, from each time's file. */
  public static void writeSeries(SortedMap<Double, String> files, OutputStream out)
      throws IOException {
    write(
        "Collection",
        out,
        writer -> {
          writer.open("Collection");
          for (Map.Entry<Double, String> step : files.entrySet()) {
            writer.open("DataSet", "timestep", step.getKey(), "file", step.getValue());
            writer.close();
          }
        });
  }

  private static void write(String type, OutputStream out, Body body) throws IOException {
    try {
      VtkWriter writer = new VtkWriter(out);
      writer.xml.writeStartDocument("UTF-8", "1.0");
      writer.xml.writeCharacters("\n");
      writer.open(
          "VTKFile",
          "type",
          type,
          "version",
          "1.0",
          "byte_order",
          "LittleEndian",
          "header_type",
          "UInt64");
      body.write(writer);
      writer.xml.writeEndDocument();
      writer.xml.flush();
      out.write('\n');
    } catch (XMLStreamException wrapped) {
      throw wrapped.getCause() instanceof IOException cause ? cause : new IOException(wrapped);
    }
  }

  /**
   * A viewer colours by the array that {@code Scalars} names, so that is the first if it can be.
   */
  private void arrays(String section, List<DataArray> arrays, boolean withValues)
      throws IOException, XMLStreamException {
    if (arrays.isEmpty()) {
      return;
    }
    if (section.endsWith("Data") && arrays.get(0).components() == 1) {
      open(section, "Scalars", arrays.get(0).name());
    } else {
      open(section);
    }
    for (DataArray array : arrays) {
      xml.writeStartElement(withValues ? "DataArray" : "PDataArray");
      attributes("type", array.type(), "Name", array.name());
      if (array.components() > 1) {
        attributes("NumberOfComponents", array.components());
      }
      if (withValues) {
        attributes("format", "binary");
        values(array);
      }
      close();
    }
    close();
  }

  /** An array is its length in bytes and then its values, in one run that needs no escaping. */
  private void values(DataArray array) throws IOException, XMLStreamException {
    xml.writeCharacters("\n");
    xml.flush();
    chunk.putLong((long) array.bytesEach() * array.count());
    for (int at = 0; at < array.count(); at++) {
      if (!chunk.hasRemaining()) {
        drain();
      }
      array.source().put(at, chunk);
    }
    drain();
    xml.writeCharacters("\n");
  }

  private void drain() throws IOException {
    ByteBuffer encoded = Base64.getEncoder().encode(chunk.flip());
    out.write(encoded.array(), encoded.arrayOffset(), encoded.limit());
    chunk.clear();
  }

  private void open(String element, Object... namesAndValues) throws XMLStreamException {
    xml.writeStartElement(element);
    attributes(namesAndValues);
    xml.writeCharacters("\n");
  }

  private void attributes(Object... namesAndValues) throws XMLStreamException {
    for (int at = 0; at < namesAndValues.length; at += 2) {
      xml.writeAttribute(namesAndValues[at].toString(), namesAndValues[at + 1].toString());
    }
  }

  private void close() throws XMLStreamException {
    xml.writeEndElement();
    xml.writeCharacters("\n");
  }
}
