package dev.ballast.mesh.vtk;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.input.FormatReader;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.listing.Assembly;
import dev.ballast.transport.Internal;
import java.io.IOException;

/**
 * Reads a VTK file, legacy or XML, as a mesh; or as points, if it has no other cells than vertices.
 */
@Internal
public final class VtkReader implements FormatReader<Dataset> {
  /** What a legacy file starts with. */
  public static final String BANNER = "# vtk DataFile";

  private final VtkContents contents;
  private final boolean mixed;

  /** Takes whether shells and beams are cells too. */
  public VtkReader(Reading reading, CellArrays arrays, boolean mixed) {
    contents = new VtkContents(reading, arrays);
    this.mixed = mixed;
  }

  @Override
  public void parse(TextScanner text) throws IOException {
    text.skipBlankLines();
    if (text.peek() == '<') {
      XmlFile.read(text, contents);
    } else {
      new LegacyFile(text, contents).read();
    }
    try {
      contents.finish();
    } catch (IllegalArgumentException fault) {
      throw contents.reading.error(String.valueOf(fault.getMessage()));
    }
  }

  @Override
  public Dataset collect() throws IOException {
    return assemble().finish();
  }

  /** A method of its own, so that the listing is garbage before the mesh is made. */
  private Assembly assemble() throws IOException {
    return new Assembly(contents.reading, VtkListing.of(contents), mixed);
  }
}
