package dev.ballast.mesh.gmsh;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Follows the sections of a Gmsh file. */
final class GmshSections {
  private final TextScanner text;
  private final GmshContents contents;
  private @Nullable GmshLayout layout;
  private boolean pastElements;

  /** The pairs of a faulty section are dropped from the end, so none may follow them. */
  private boolean pairsAreSound = true;

  GmshSections(TextScanner text, GmshContents contents) {
    this.text = text;
    this.contents = contents;
  }

  void read() throws IOException {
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
    contents.lastLine = text.line();
  }

  private void readSection(String name) throws IOException {
    String end = "$End" + name.substring(1);
    switch (name) {
      case "$MeshFormat" -> layout = readFormat();
      case "$NOD" -> throw unsupported(1.0);
      case "$Nodes" -> layoutOf(name).readNodes();
      case "$ParametricNodes" -> readParametricNodes(layoutOf(name));
      case "$Elements" -> pastElements |= layoutOf(name).readElements() > 0;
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
        GmshAnnotations.readNames(text, contents);
      } else if (name.equals("$Periodic") && pairsAreSound) {
        pairsAreSound = false;
        GmshAnnotations.readPeriodic(text, layoutOf(name), contents);
        pairsAreSound = true;
      } else if (name.endsWith("Entities") && layout instanceof GmshVersion4 version4) {
        readEntities(name, version4.entities);
      }
    } catch (MalformedFileException e) {
      contents.reading.warn(e, name + " is left out from there on");
    }
  }

  private void readEntities(String name, GmshEntities entities) throws IOException {
    if (pastElements) {
      throw text.error("the physical groups come after the elements that they are for");
    }
    if (name.equals("$Entities")) {
      entities.read();
    } else if (name.equals("$PartitionedEntities")) {
      entities.readPartitioned();
    }
  }

  private GmshLayout layoutOf(String section) throws MalformedFileException {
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
    return version2
        ? new GmshVersion2(text, fields, contents)
        : new GmshVersion4(text, fields, contents);
  }

  /** The data size is that of a real number in version 2, and of a count or tag in version 4. */
  private GmshFields binary(boolean version2, long dataSize) throws IOException {
    if (dataSize != Long.BYTES && (version2 || dataSize != Integer.BYTES)) {
      throw text.error(
          "the data size is " + dataSize + ", but must be " + (version2 ? "8" : "4 or 8"));
    }
    return GmshBinaryFields.afterFormatLine(text, version2 ? Integer.BYTES : (int) dataSize);
  }

  private MalformedFileException unsupported(double version) {
    return text.error(
        "Gmsh format "
            + version
            + " is not supported; convert it to 4.1 with:"
            + " gmsh OLD.msh -save -format msh41 -o NEW.msh");
  }
}
