package dev.ballast.compression;

import dev.ballast.mesh.vtk.Decompressor;
import dev.ballast.transport.Internal;
import java.io.IOException;
import java.io.InputStream;
import org.tukaani.xz.ArrayCache;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.SingleXZInputStream;

/** VTK's LZMA, in which each block is an XZ stream. */
@Internal
public final class Lzma implements Decompressor {
  /** Enough for the dictionary of the highest level, 9, which is 64 MiB. */
  private static final int MOST_KIB = 66 << 10;

  /**
   * A block names the dictionary of its level however short it is, so blocks take turns with one.
   */
  private final ArrayCache dictionaries = new BasicArrayCache();

  public Lzma() {}

  @Override
  public String name() {
    return "vtkLZMADataCompressor";
  }

  @Override
  public InputStream expand(InputStream block, long expandedBytes) throws IOException {
    return new SingleXZInputStream(block, MOST_KIB, dictionaries);
  }
}
