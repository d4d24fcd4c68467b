package dev.ballast.mesh.gmsh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;

/**
 * Reads the sections that say more of a mesh's nodes and groups: their names, and periodic pairs.
 */
final class GmshAnnotations {
  /** Gmsh itself cuts a name at 128 characters. */
  private static final int MAX_NAME_BYTES = 4096;

  private GmshAnnotations() {}

  /** Reads {@code $PhysicalNames}, which is text even in a binary file. */
  static void readNames(TextScanner text, GmshContents contents) throws IOException {
    GmshFields fields = new GmshTextFields(text);
    byte[] line = new byte[MAX_NAME_BYTES];
    for (long left = fields.readCountRecord("the number of names"); left > 0; left--) {
      fields.startRecordInSection();
      int dimension = fields.nextNatural("a group's dimension");
      int number = Math.abs(fields.nextInteger("a group's number"));
      String rest = new String(line, 0, text.takeRestOfLine(line), UTF_8).strip();
      int close = rest.lastIndexOf('"');
      if (dimension > 3) {
        throw text.error("a group's dimension is " + dimension + ", but must be 0 to 3");
      }
      try {
        if (number > 0) {
          contents.nameGroup(
              dimension,
              number,
              rest.startsWith("\"") && close > 0 ? rest.substring(1, close) : rest);
        }
      } catch (IllegalArgumentException namedTwice) {
        throw text.error("group " + number + " of dimension " + dimension + " has two names");
      }
    }
  }

  /** Reads {@code $Periodic}, all or nothing. It is text even in a binary file of format 2.2. */
  static void readPeriodic(TextScanner text, GmshLayout layout, GmshContents contents)
      throws IOException {
    boolean version2 = layout instanceof GmshVersion2;
    GmshFields fields = version2 ? new GmshTextFields(text) : layout.fields;
    if (version2 && layout.fields instanceof GmshBinaryFields) {
      contents.reading.requireUndivided(); // After binary data, the lines' numbers are unknown.
    }
    long total = 0;
    fields.startData();
    for (long links = fields.readCountRecord("the number of periodic links"); links > 0; links--) {
      fields.startRecordInSection();
      fields.nextNatural("an entity's dimension");
      fields.nextInteger("an entity's tag");
      fields.nextInteger("a master entity's tag");
      fields.endRecord();
      // The pairs say all that the transformation does.
      fields.startRecordInSection();
      if (!version2) {
        for (long left = fields.nextSize("the number of affine values"); left > 0; left--) {
          fields.skipReal("an affine value");
        }
        fields.endRecord();
      } else if (text.startsWith("Affine")) {
        text.skipRestOfLine();
      }
      long count = fields.readCountRecord("the number of paired nodes");
      layout.checkTotal(count, "paired nodes", fields.leastBytes(2, 0));
      fields.forEachRecord(
          contents.reading,
          count,
          fields.leastBytes(2, 0),
          () -> {
            fields.startRecordInSection();
            contents.addPair(fields.nextSize("a node tag"), fields.nextSize("a master node's tag"));
            fields.endRecord();
          });
      total += count;
    }
    contents.keepPairs(total);
  }
}
