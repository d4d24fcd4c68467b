package dev.ballast.mesh.io;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes meshes as Gmsh's manual says, also in the ways that only other machines' Gmsh would. */
enum GmshEncoding {
  ASCII_2("2.2 0 8", null),
  LITTLE_2("2.2 1 8", LITTLE_ENDIAN),
  BIG_2("2.2 1 8", BIG_ENDIAN),
  ASCII_4("4.1 0 8", null),
  LITTLE_4("4.1 1 8", LITTLE_ENDIAN),
  BIG_4("4.1 1 8", BIG_ENDIAN),
  LITTLE_4_NARROW("4.1 1 4", LITTLE_ENDIAN),
  BIG_4_NARROW("4.1 1 4", BIG_ENDIAN);

  record Node(long tag, double x, double y, double z) {}

  record Element(int type, List<Long> nodes) {}

  private final String format;
  private final @Nullable ByteOrder order;

  GmshEncoding(String format, @Nullable ByteOrder order) {
    this.format = format;
    this.order = order;
  }

  byte[] write(List<Node> nodes, List<Element> elements) {
    return write(nodes, nodes.size(), elements, elements.size());
  }

  /** Writes the given totals in the headers, true or not. */
  byte[] write(List<Node> nodes, int nodeTotal, List<Element> elements, int elementTotal) {
    Output out = new Output().text("$MeshFormat\n" + format + "\n");
    if (order != null) {
      out.integers(1);
    }
    out.end("MeshFormat").text("$Unknown\n").reals(Math.PI).integers('\n', '$').end("Unknown");
    if (format.startsWith("2")) {
      writeVersion2(out.text("$Nodes\n" + nodeTotal + "\n"), nodes, elements, elementTotal);
    } else {
      writeVersion4(out.text("$Nodes\n"), nodes, nodeTotal, elements, elementTotal);
    }
    return out.end("Elements").bytes.toByteArray();
  }

  private void writeVersion2(Output out, List<Node> nodes, List<Element> elements, int total) {
    for (Node node : nodes) {
      out.sizes(node.tag()).reals(node.x(), node.y(), node.z()).endRecord();
    }
    out.end("Nodes").text("$Elements\n" + total + "\n");
    int tag = 0;
    for (Element element : elements) {
      int[] groups = ++tag % 2 == 0 ? new int[0] : new int[] {tag, 1, 2, 1, -2};
      if (order == null) {
        out.integers(tag, element.type(), groups.length);
      } else {
        out.integers(element.type(), 1, groups.length, tag);
      }
      out.integers(groups);
      element.nodes().forEach(out::sizes);
      out.endRecord();
    }
  }

  private static void writeVersion4(
      Output out, List<Node> nodes, int nodeTotal, List<Element> elements, int elementTotal) {
    out.sizes(1, nodeTotal, 1, Integer.MAX_VALUE).endRecord();
    out.integers(2, -1, 1).sizes(nodes.size()).endRecord();
    nodes.forEach(node -> out.sizes(node.tag()).endRecord());
    nodes.forEach(node -> out.reals(node.x(), node.y(), node.z(), 0.25, 0.75).endRecord());
    out.end("Nodes").text("$Elements\n");
    out.sizes(elements.size(), elementTotal, 1, elements.size()).endRecord();
    int tag = 0;
    for (Element element : elements) {
      out.integers(3, 1, element.type()).sizes(1).endRecord().sizes(++tag);
      element.nodes().forEach(out::sizes);
      out.endRecord();
    }
  }

  private final class Output {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Output text(String text) {
      bytes.writeBytes(text.getBytes(UTF_8));
      return this;
    }

    Output endRecord() {
      return text(order == null ? "\n" : "");
    }

    Output end(String section) {
      return text("\n$End" + section + "\n");
    }

    Output integers(int... values) {
      for (int value : values) {
        put(value, value, Integer.BYTES);
      }
      return this;
    }

    Output sizes(long... values) {
      for (long value : values) {
        put(value, value, format.equals("4.1 1 8") ? Long.BYTES : Integer.BYTES);
      }
      return this;
    }

    Output reals(double... values) {
      for (double value : values) {
        put(value, Double.doubleToLongBits(value), Double.BYTES);
      }
      return this;
    }

    private void put(Number value, long bits, int width) {
      if (order == null) {
        text(value + " ");
      } else {
        ByteBuffer field = ByteBuffer.allocate(width).order(order);
        bytes.writeBytes(
            (width == Long.BYTES ? field.putLong(bits) : field.putInt((int) bits)).array());
      }
    }
  }
}
