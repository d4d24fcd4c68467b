/** Reads Exodus II files that are stored as HDF5. */
module dev.ballast.hdf5 {
  requires dev.ballast.mesh;
  requires io.jhdf;

  // jHDF needs these, but has no declaration to say so in.
  requires com.ning.compress.lzf;
  requires org.apache.commons.lang3;

  provides dev.ballast.mesh.exodus.ArrayFile.Hdf5 with
      dev.ballast.hdf5.Hdf5Opener;
}
