package dev.ballast.mesh.io;

import dev.ballast.mesh.Mesh;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads Gmsh's MSH format, versions 2.2 and 4.1, in ASCII or binary, in one pass. Memory grows with
 * what the file holds, never with what its headers promise.
 */
final class GmshReader {
  private final TextScanner text;
  private final GmshCells cells = new GmshCells();
  private final Consumer<String> warnings;
  private @Nullable GmshLayout layout;

  private GmshReader(TextScanner text, Consumer<String> warnings) {
    this.warnings = warnings;
    this.text = text;
  }

  static Mesh read(TextScanner text, Elements wanted, Consumer<String> warnings)
      throws IOException {
    try {
      return new GmshReader(text, warnings).readSections(wanted);
    } catch (IllegalArgumentException refusedByBuilder) {
      throw text.error(String.valueOf(refusedByBuilder.getMessage()));
    }
  }

  private Mesh readSections(Elements wanted) throws IOException {
    while (text.skipComments()) {
      if (text.peek() == '$') {
        readSection(text.nextWord());
      } else if (layout != null) {
        text.skipRestOfLine(); // Gmsh too ignores text between sections.
      } else {
        throw text.expected("$MeshFormat, which starts a Gmsh file");
      }
    }
    if (layout == null) {
      throw text.error("the file is empty, or has no $MeshFormat section");
    }
    if (cells.isEmpty()) {
      throw text.error("the file has no line, surface or volume elements");
    }
    return cells.toMesh(wanted, cause -> warnings.accept(text.warning(cause)));
  }

  private void readSection(String name) throws IOException {
    String end = "$End" + name.substring(1);
    switch (name) {
      case "$MeshFormat" -> layout = readFormat();
      case "$NOD" -> throw unsupported(1.0);
      case "$Nodes" -> layoutOf(name).readNodes();
      case "$ParametricNodes" -> readParametricNodes(layoutOf(name));
      case "$Elements" -> layoutOf(name).readElements();
      default -> {
        readAnnotation(name);
        skipThrough(end);
        return;
      }
    }
    if (!text.skipComments()) {
      throw text.expected(end);
    }
    String word = text.nextWord();
    if (!word.equals(end)) {
      throw text.error("expected " + end + ", but found " + TextScanner.quote(word));
    }
  }

  /** The mesh is whole without these sections, so a fault in one is a warning. */
  private void readAnnotation(String name) throws IOException {
    try {
      if (name.equals("$PhysicalNames")) {
        GmshAnnotations.readNames(text, cells);
      } else if (name.equals("$Periodic")) {
        GmshAnnotations.readPeriodic(text, layoutOf(name), cells);
      } else if (name.endsWith("Entities") && layout instanceof GmshVersion4 version4) {
        readEntities(name, version4.entities);
      }
    } catch (FileFormatException e) {
      warnings.accept(e.getMessage() + "; " + name + " is left out from there on");
    }
  }

  private void readEntities(String name, GmshEntities entities) throws IOException {
    if (!cells.isEmpty()) {
      throw text.error("the physical groups come after the elements that they are for");
    }
    if (name.equals("$Entities")) {
      entities.read();
    } else if (name.equals("$PartitionedEntities")) {
      entities.readPartitioned();
    }
  }

  private GmshLayout layoutOf(String section) throws FileFormatException {
    if (layout == null) {
      throw text.error(section + " comes before $MeshFormat");
    }
    return layout;
  }

  private void readParametricNodes(GmshLayout declared) throws IOException {
    if (!(declared instanceof GmshVersion2 version2)) {
      throw text.error("$ParametricNodes belongs to format 2.2, but the header says 4.1");
    }
    version2.readParametricNodes();
  }

  /** Serves for binary sections too, since their end is on a line of its own. */
  private void skipThrough(String end) throws IOException {
    while (text.peek() != '$' || !text.nextWord().equals(end)) {
      text.skipRestOfLine();
      if (!text.skipBlankLines()) {
        throw text.expected(TextScanner.quote(end));
      }
    }
  }

  private GmshLayout readFormat() throws IOException {
    text.skipComments();
    double version = text.nextDouble("the format's version");
    boolean version2 = version == 2.0 || version == 2.1 || version == 2.2; // Laid out alike.
    if (!version2 && version != 4.1) {
      throw unsupported(version);
    }
    long fileType = text.nextNatural("0 for ASCII or 1 for binary");
    if (fileType > 1) {
      throw text.error("expected 0 for ASCII or 1 for binary, but found " + fileType);
    }
    long dataSize = text.nextNatural("the data size");
    GmshFields fields = fileType == 0 ? new GmshTextFields(text) : binary(version2, dataSize);
    return version2 ? new GmshVersion2(text, fields, cells) : new GmshVersion4(text, fields, cells);
  }

  /** The data size is that of a real number in version 2, and of a count or tag in version 4. */
  private GmshFields binary(boolean version2, long dataSize) throws IOException {
    if (dataSize != Long.BYTES && (version2 || dataSize != Integer.BYTES)) {
      throw text.error(
          "the data size is " + dataSize + ", but must be " + (version2 ? "8" : "4 or 8"));
    }
    return GmshBinaryFields.afterFormatLine(text, version2 ? Integer.BYTES : (int) dataSize);
  }

  private FileFormatException unsupported(double version) {
    return text.error(
        "Gmsh format "
            + version
            + " is not supported; convert it to 4.1 with:"
            + " gmsh OLD.msh -save -format msh41 -o NEW.msh");
  }
}
