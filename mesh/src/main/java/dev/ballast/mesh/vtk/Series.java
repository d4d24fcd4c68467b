package dev.ballast.mesh.vtk;

import dev.ballast.transport.Internal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads a PVD file, so that a run can add to it. */
@Internal
public final class Series {
  private Series() {}

  /** Returns the file of each time, or none if there is no such series. */
  public static SortedMap<Double, String> read(Path file) throws IOException {
    SortedMap<Double, String> files = new TreeMap<>();
    if (!Files.exists(file)) {
      return files;
    }

    try (InputStream in = Files.newInputStream(file)) {
      for (XMLStreamReader xml = Xml.open(in); xml.hasNext(); ) {
        if (xml.next() == XMLStreamReader.START_ELEMENT && xml.getLocalName().equals("DataSet")) {
          files.put(Double.parseDouble(attribute(xml, "timestep")), attribute(xml, "file"));
        }
      }
    } catch (XMLStreamException | NumberFormatException e) {
      throw new IOException(
          file + " is not a series that can be added to; remove it or choose another name", e);
    }
    return files;
  }

  private static String attribute(XMLStreamReader xml, String name) throws XMLStreamException {
    String value = xml.getAttributeValue(null, name);
    if (value == null) {
      throw new XMLStreamException("a DataSet has no " + name);
    }
    return value;
  }
}
