/** Distributed meshes and graphs, and their files. */
module dev.ballast.mesh {
  requires transitive dev.ballast.plan;
  requires transitive dev.ballast.transport;
  requires com.fasterxml.jackson.core;
  requires it.unimi.dsi.fastutil.core;

  exports dev.ballast.mesh;
  exports dev.ballast.mesh.io;
}
