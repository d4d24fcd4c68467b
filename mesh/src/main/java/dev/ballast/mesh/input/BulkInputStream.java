package dev.ballast.mesh.input;

import dev.ballast.transport.Internal;
import java.io.IOException;
import java.io.InputStream;

/** A stream that needs to say only how it fills an array. */
@Internal
public abstract class BulkInputStream extends InputStream {
  protected BulkInputStream() {}

  @Override
  public abstract int read(byte[] into, int at, int most) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }
}
