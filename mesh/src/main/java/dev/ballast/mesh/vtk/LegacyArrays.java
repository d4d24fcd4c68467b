package dev.ballast.mesh.vtk;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.BoundedInputStream;
import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.NumberSink;
import dev.ballast.mesh.input.NumberType;
import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of a legacy file, in ASCII or in big-endian binary. Each starts after the current
 * line.
 */
record LegacyArrays(TextScanner text, boolean binary) {
  /** No array of a file is longer, and no size in bytes overflows. */
  private static final long MOST_VALUES = 1L << 50;

  /** Passes over the values if there is no target. */
  void read(
      String typeName,
      long tuples,
      long components,
      String name,
      VtkContents.@Nullable Target target)
      throws IOException {
    text.endLine();
    if (tuples > MOST_VALUES / Math.max(1, components)) {
      throw text.error("the header promises more values than any file holds");
    }
    long count = tuples * components;
    String lower = typeName.toLowerCase(Locale.ROOT);
    if (lower.matches("(utf8_)?string")) {
      skipStrings(count);
    } else if (lower.equals("bit")) {
      read(NumberType.UINT8, binary ? (count + 7) / 8 : count, name, null);
    } else {
      read(type(lower), count, name, target);
    }
    skipMetadata(components);
  }

  private void read(NumberType type, long count, String name, VtkContents.@Nullable Target target)
      throws IOException {
    String what = "a value of " + TextScanner.quote(name);
    Limits.requireRoom(
        text, count * (binary ? type.bytes : Limits.MIN_NUMBER_BYTES), count + " values");
    if (target != null) {
      target.requireFit(count, name);
    }
    if (binary) {
      text.startBytes();
      if (!type.read(
          text.rest(),
          ByteOrder.BIG_ENDIAN,
          count,
          target == null ? NumberSink.ofReals(value -> {}) : target.sink())) {
        throw text.cutOff(what);
      }
      return;
    }
    for (long left = count; left > 0; left--) {
      text.skipBlankLines();
      if (target == null) {
        text.skipWord(what);
      } else {
        type.read(text, what, target.sink());
      }
    }
  }

  /** VTK writes its type of ids as an int, and a long as 64 bits, as Linux has it. */
  private NumberType type(String name) throws MalformedFileException {
    return switch (name) {
      case "char", "signed_char", "vtktypeint8" -> NumberType.INT8;
      case "unsigned_char", "vtktypeuint8" -> NumberType.UINT8;
      case "short", "vtktypeint16" -> NumberType.INT16;
      case "unsigned_short", "vtktypeuint16" -> NumberType.UINT16;
      case "int", "vtkidtype", "vtktypeint32" -> NumberType.INT32;
      case "unsigned_int", "vtktypeuint32" -> NumberType.UINT32;
      case "long", "vtktypeint64" -> NumberType.INT64;
      case "unsigned_long", "vtktypeuint64" -> NumberType.UINT64;
      case "float", "vtktypefloat32" -> NumberType.FLOAT32;
      case "double", "vtktypefloat64" -> NumberType.FLOAT64;
      default ->
          throw text.error(
              "expected a type of number, such as int or double, but found "
                  + TextScanner.quote(name));
    };
  }

  /**
   * In ASCII each has a line. In binary, the first two bits of its length say whether that takes 1,
   * 2, 4 or 8 bytes.
   */
  private void skipStrings(long count) throws IOException {
    text.startBytes();
    for (long left = count; left > 0; left--) {
      if (text.peek() < 0) {
        throw text.cutOff("a string");
      }
      if (!binary) {
        text.skipRestOfLine();
        text.startBytes();
        continue;
      }
      int first = Byte.toUnsignedInt(text.nextBytes(1, "a string").get());
      long length = first & 0x3f;
      for (int more = (Long.BYTES >> (first >> 6)) - 1; more > 0; more--) {
        length = length << Byte.SIZE | Byte.toUnsignedInt(text.nextBytes(1, "a string").get());
      }
      if (!new BoundedInputStream(text.rest(), length).finish()) {
        throw text.cutOff("a string");
      }
    }
  }

  /** It ends at a blank line. The components' names, which may be blank too, have a line each. */
  private void skipMetadata(long components) throws IOException {
    if (!text.skipBlankLines() || !text.startsWith("METADATA")) {
      return;
    }
    do {
      for (long lines = text.startsWith("COMPONENT_NAMES") ? 1 + components : 1;
          lines > 0 && text.peek() >= 0;
          lines--) {
        text.skipRestOfLine();
        text.startBytes();
      }
    } while (text.hasWord());
  }
}
