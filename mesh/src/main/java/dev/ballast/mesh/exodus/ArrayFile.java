package dev.ballast.mesh.exodus;

import dev.ballast.mesh.input.NumberSink;
import dev.ballast.transport.Internal;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** The named arrays of a netCDF file. A fault in it is an {@link IllegalArgumentException}. */
@Internal
public interface ArrayFile extends Closeable {
  /** Opens netCDF-4, which is HDF5. It comes from another module, as a service. */
  interface Hdf5 {
    ArrayFile open(Path file) throws IOException;
  }

  boolean has(String array);

  /** Tells whether an array is declared with a size, but has no storage. */
  default boolean isUnwritten(String array) {
    return false;
  }

  /** Returns the length of each dimension, the slowest first. */
  long[] shape(String array);

  /** Returns an array's attribute, which is empty if it has no such text. */
  String attribute(String array, String name);

  /** Passes on all of an array's values. Characters come as their bytes. */
  void read(String array, NumberSink sink) throws IOException;
}
