package dev.ballast.mesh.vtk;

import dev.ballast.mesh.input.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Base64;

/**
 * Decodes Base64 up to the next tag. VTK encodes an array's header apart from its data, so padding
 * may stand in the middle, where the JDK's own stream would stop.
 */
final class Base64Stream extends BulkInputStream {
  private static final int CHUNK = 1 << 13;

  private final InputStream in;
  private final byte[] text = new byte[CHUNK];
  private int position;
  private int limit;
  private final byte[] letters = new byte[CHUNK];
  private ByteBuffer decoded = ByteBuffer.allocate(0);

  Base64Stream(InputStream in) {
    this.in = in;
  }

  @Override
  public int read(byte[] into, int at, int most) throws IOException {
    if (!decoded.hasRemaining()) {
      try {
        decoded = Base64.getDecoder().decode(ByteBuffer.wrap(letters, 0, gather()));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("the Base64 data is damaged", e);
      }
    }
    int count = Math.min(most, decoded.remaining());
    decoded.get(into, at, count);
    return count == 0 && most > 0 ? -1 : count;
  }

  /** Collects whole groups of four letters, up to one that is padded. */
  private int gather() throws IOException {
    int count = 0;
    while (count < CHUNK && (count % 4 != 0 || count == 0 || letters[count - 1] != '=')) {
      if (position == limit) {
        limit = in.readNBytes(text, 0, CHUNK);
        position = 0;
      }
      if (position == limit || text[position] == '<') {
        break;
      }
      letters[count] = text[position++];
      count += letters[count] > ' ' || letters[count] < 0 ? 1 : 0;
    }
    return count;
  }
}
