package dev.ballast.mesh.vtk;

import dev.ballast.mesh.input.TextScanner;
import dev.ballast.transport.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The files that a PVTU file lists. */
@Internal
public final class PieceList {
  private PieceList() {}

  /** Returns none for any other file, and of a damaged one those before the damage. */
  public static List<Path> of(Path index) {
    List<Path> pieces = new ArrayList<>();
    if (!index.toString().matches("(?is).*\\.pvtu(\\.gz)?") || !Files.isRegularFile(index)) {
      return pieces;
    }
    try (TextScanner text = TextScanner.open(index)) {
      text.skipBlankLines();
      for (XMLStreamReader xml = Xml.open(new Markup(text)); xml.hasNext(); ) {
        if (xml.next() == XMLStreamReader.START_ELEMENT && xml.getLocalName().equals("Piece")) {
          String source = xml.getAttributeValue(null, "Source");
          if (source == null) {
            break;
          }
          pieces.add(index.resolveSibling(source.strip()));
        }
      }
    } catch (IOException | XMLStreamException | InvalidPathException forTheReaderToName) {
      return pieces;
    }
    return pieces;
  }
}
