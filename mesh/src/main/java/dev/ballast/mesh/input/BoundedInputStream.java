package dev.ballast.mesh.input;

import dev.ballast.transport.Internal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The next so many bytes of a stream, which stays open. */
@Internal
public final class BoundedInputStream extends BulkInputStream {
  private final InputStream in;
  private long left;

  public BoundedInputStream(InputStream in, long bytes) {
    this.in = in;
    left = bytes;
  }

  @Override
  public int read(byte[] into, int at, int most) throws IOException {
    int count = left == 0 ? -1 : in.read(into, at, (int) Math.min(most, left));
    left -= Math.max(count, 0);
    return count;
  }

  /** Passes what has not been read, and returns false if the stream ends before that. */
  public boolean finish() throws IOException {
    transferTo(OutputStream.nullOutputStream());
    return left == 0;
  }
}
