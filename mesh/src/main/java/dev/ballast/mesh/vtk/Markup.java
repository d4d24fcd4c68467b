package dev.ballast.mesh.vtk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.mesh.input.BulkInputStream;
import dev.ballast.mesh.input.TextScanner;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The XML of a file, without its appended data, which may be raw bytes. It ends with the tag that
 * opens that data, and leaves the scanner just after it.
 */
final class Markup extends BulkInputStream {
  private static final String OPENING = "<AppendedData";

  private final TextScanner text;
  private int matched;

  /** Once the tag has ended: more, so that a parser that reads ahead meets no end of file. */
  private @Nullable InputStream rest;

  Markup(TextScanner text) {
    this.text = text;
  }

  @Override
  public int read(byte[] into, int at, int most) throws IOException {
    if (rest != null) {
      return rest.read(into, at, most);
    }
    int count = 0;
    for (; count < most && rest == null && text.peek() >= 0; count++) {
      byte c = text.nextByte();
      into[at + count] = c;
      if (matched < OPENING.length()) {
        matched = c == OPENING.charAt(matched) ? matched + 1 : c == '<' ? 1 : 0;
      } else if (c == '>') {
        rest = new ByteArrayInputStream("</AppendedData></VTKFile>".getBytes(UTF_8));
      }
    }
    return count == 0 && most > 0 ? -1 : count;
  }
}
