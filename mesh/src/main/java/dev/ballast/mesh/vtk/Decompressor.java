package dev.ballast.mesh.vtk;

import dev.ballast.transport.Internal;
import java.io.IOException;
import java.io.InputStream;

/** One of VTK's compressors. Those that need a library come from another module, as a service. */
@Internal
public interface Decompressor {
  /** Returns the name of VTK's class. */
  String name();

  /**
   * Returns what one block expands to. It allocates no more than the compressed bytes that it has
   * read can account for.
   */
  InputStream expand(InputStream block, long expandedBytes) throws IOException;
}
