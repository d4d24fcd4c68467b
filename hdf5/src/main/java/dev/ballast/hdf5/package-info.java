/** Reads Exodus II files that are stored as HDF5. It has no API: it is enough that it is there. */
@NullMarked
package dev.ballast.hdf5;

import org.jspecify.annotations.NullMarked;
