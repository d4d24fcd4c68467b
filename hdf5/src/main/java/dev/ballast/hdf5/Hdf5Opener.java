package dev.ballast.hdf5;

import dev.ballast.mesh.exodus.ArrayFile;
import dev.ballast.transport.Internal;
import java.io.IOException;
import java.nio.file.Path;

/** Offers {@link Hdf5File} to the reader of Exodus. */
@Internal
public final class Hdf5Opener implements ArrayFile.Hdf5 {
  public Hdf5Opener() {}

  @Override
  public ArrayFile open(Path file) throws IOException {
    return new Hdf5File(file);
  }
}
