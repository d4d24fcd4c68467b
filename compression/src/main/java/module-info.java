/** Reads VTK files that are compressed by LZ4 or LZMA. */
module dev.ballast.compression {
  requires dev.ballast.mesh;
  requires org.lz4.java;
  requires org.tukaani.xz;

  provides dev.ballast.mesh.vtk.Decompressor with
      dev.ballast.compression.Lz4,
      dev.ballast.compression.Lzma;
}
