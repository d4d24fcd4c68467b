package dev.ballast.cli.view;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.Shape;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.IntUnaryOperator;

/**
 * Writes VTK's XML unstructured grid, with a cell for each object and the cell field {@code part}.
 * An element of higher order is written by its corners.
 */
public final class Vtu {
  private static final int VERTEX = 1;

  /** VTK's prism turns the other way from Gmsh's. All other shapes agree. */
  private static final int[] PRISM_ORDER = {0, 2, 1, 3, 5, 4};

  /** Whole numbers of every value's size and of Base64's triples, so that chunks join up. */
  private static final int CHUNK_BYTES = 3 << 14;

  private final OutputStream out;
  private final ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES).order(ByteOrder.LITTLE_ENDIAN);

  private Vtu(OutputStream out) {
    this.out = out;
  }

  /** Writes a mesh, or objects with coordinates as a vertex each. */
  public static void write(Dataset data, int[] parts, OutputStream out) throws IOException {
    Vtu vtu = new Vtu(out);
    if (data instanceof Mesh mesh) {
      vtu.points(mesh::coordinate, mesh.nodeCount(), parts.length);
      vtu.elements(mesh);
    } else {
      vtu.points(Positions.of((ObjectSet) data), parts.length, parts.length);
      vtu.vertices(parts.length);
    }
    vtu.parts(parts);
  }

  private void points(Positions positions, int points, int cells) throws IOException {
    line("<?xml version=\"1.0\"?>");
    line(
        "<VTKFile type=\"UnstructuredGrid\" version=\"1.0\" byte_order=\"LittleEndian\""
            + " header_type=\"UInt64\">");
    line("<UnstructuredGrid>");
    line("<Piece NumberOfPoints=\"" + points + "\" NumberOfCells=\"" + cells + "\">");
    line("<Points>");
    begin("type=\"Float64\" Name=\"Points\" NumberOfComponents=\"3\"", 3L * Double.BYTES * points);
    for (int point = 0; point < points; point++) {
      for (int axis = 0; axis < 3; axis++) {
        room().putDouble(positions.coordinate(point, axis));
      }
    }
    end();
    line("</Points>");
  }

  private void elements(Mesh mesh) throws IOException {
    int[] ends = new int[mesh.elementCount()];
    Arrays.setAll(ends, cell -> (cell == 0 ? 0 : ends[cell - 1]) + mesh.shape(cell).corners());
    line("<Cells>");
    beginInts("connectivity", ends.length == 0 ? 0 : ends[ends.length - 1]);
    for (int cell = 0; cell < ends.length; cell++) {
      Shape shape = mesh.shape(cell);
      for (int corner = 0; corner < shape.corners(); corner++) {
        room().putInt(mesh.elementNode(cell, shape == Shape.PRISM ? PRISM_ORDER[corner] : corner));
      }
    }
    end();
    ints("offsets", ends.length, cell -> ends[cell]);
    types(ends.length, cell -> type(mesh.shape(cell)));
    line("</Cells>");
  }

  private void vertices(int count) throws IOException {
    line("<Cells>");
    ints("connectivity", count, cell -> cell);
    ints("offsets", count, cell -> cell + 1);
    types(count, cell -> VERTEX);
    line("</Cells>");
  }

  private void parts(int[] parts) throws IOException {
    line("<CellData Scalars=\"part\">");
    ints("part", parts.length, cell -> parts[cell]);
    line("</CellData>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>");
  }

  private static int type(Shape shape) {
    return switch (shape) {
      case LINE -> 3;
      case TRIANGLE -> 5;
      case QUADRILATERAL -> 9;
      case TETRAHEDRON -> 10;
      case HEXAHEDRON -> 12;
      case PRISM -> 13;
      case PYRAMID -> 14;
    };
  }

  private void types(int count, IntUnaryOperator type) throws IOException {
    begin("type=\"UInt8\" Name=\"types\"", count);
    for (int cell = 0; cell < count; cell++) {
      room().put((byte) type.applyAsInt(cell));
    }
    end();
  }

  private void ints(String name, int count, IntUnaryOperator value) throws IOException {
    beginInts(name, count);
    for (int at = 0; at < count; at++) {
      room().putInt(value.applyAsInt(at));
    }
    end();
  }

  private void beginInts(String name, long count) throws IOException {
    begin("type=\"Int32\" Name=\"" + name + "\"", Integer.BYTES * count);
  }

  /** An array is its length in bytes and then its values, in one run of Base64. */
  private void begin(String attributes, long bytes) throws IOException {
    line("<DataArray " + attributes + " format=\"binary\">");
    chunk.putLong(bytes);
  }

  private void end() throws IOException {
    drain();
    line("\n</DataArray>");
  }

  private ByteBuffer room() throws IOException {
    if (!chunk.hasRemaining()) {
      drain();
    }
    return chunk;
  }

  private void drain() throws IOException {
    byte[] bytes = new byte[chunk.position()];
    chunk.flip().get(bytes).clear();
    out.write(Base64.getEncoder().encode(bytes));
  }

  private void line(String text) throws IOException {
    out.write((text + "\n").getBytes(US_ASCII));
  }
}
