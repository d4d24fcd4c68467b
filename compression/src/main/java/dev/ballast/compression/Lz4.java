package dev.ballast.compression;

import dev.ballast.mesh.vtk.Decompressor;
import dev.ballast.transport.Internal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** VTK's LZ4, whose blocks have no frame. */
@Internal
public final class Lz4 implements Decompressor {
  /** No block expands further. */
  private static final long MOST_RATIO = 255;

  public Lz4() {}

  @Override
  public String name() {
    return "vtkLZ4DataCompressor";
  }

  @Override
  public InputStream expand(InputStream block, long expandedBytes) throws IOException {
    byte[] compressed = block.readAllBytes();
    if (expandedBytes > Math.min(MOST_RATIO * compressed.length, Integer.MAX_VALUE - 8)) {
      throw new IOException(
          "a block of " + compressed.length + " bytes cannot hold " + expandedBytes);
    }
    try {
      return new ByteArrayInputStream(
          LZ4Factory.safeInstance().safeDecompressor().decompress(compressed, (int) expandedBytes));
    } catch (LZ4Exception e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
