/** Distributed meshes and graphs, and their files. */
module dev.ballast.mesh {
  requires transitive dev.ballast.loadbalance;
  requires transitive dev.ballast.ordering;
  requires transitive dev.ballast.plan;
  requires transitive dev.ballast.transport;
  requires com.fasterxml.jackson.core;
  requires de.siegmar.fastcsv;
  requires it.unimi.dsi.fastutil.core;
  requires java.xml;

  exports dev.ballast.mesh;
  exports dev.ballast.mesh.distributed;
  exports dev.ballast.mesh.io;
  exports dev.ballast.mesh.exodus to
      dev.ballast.hdf5;
  exports dev.ballast.mesh.input to
      dev.ballast.hdf5;
  exports dev.ballast.mesh.vtk to
      dev.ballast.compression;

  uses dev.ballast.mesh.exodus.ArrayFile.Hdf5;
  uses dev.ballast.mesh.vtk.Decompressor;
}
