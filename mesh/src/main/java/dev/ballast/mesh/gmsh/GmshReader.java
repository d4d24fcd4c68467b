package dev.ballast.mesh.gmsh;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.input.FormatReader;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.transport.Internal;
import java.io.IOException;

/**
 * Reads Gmsh's MSH format, versions 2.2 and 4.1, in ASCII or binary, in one pass. Memory grows with
 * what the file holds, never with what its headers promise.
 */
@Internal
public final class GmshReader implements FormatReader<Dataset> {
  private final GmshContents contents;
  private final boolean mixed;

  /** Takes whether shells and beams are cells too. */
  public GmshReader(Reading reading, boolean mixed) {
    contents = new GmshContents(reading);
    this.mixed = mixed;
  }

  @Override
  public boolean divisible() {
    return true;
  }

  @Override
  public void parse(TextScanner text) throws IOException {
    new GmshSections(text, contents).read();
  }

  @Override
  public Dataset collect() throws IOException {
    return contents.assemble(mixed).finish();
  }
}
