/** Distributed meshes and graphs, and their files. */
module dev.ballast.mesh {
  requires transitive dev.ballast.loadbalance;
  requires transitive dev.ballast.ordering;
  requires transitive dev.ballast.plan;
  requires transitive dev.ballast.transport;
  requires com.fasterxml.jackson.core;
  requires it.unimi.dsi.fastutil.core;
  requires java.xml;
  requires org.slf4j;

  exports dev.ballast.mesh;
  exports dev.ballast.mesh.distributed;
  exports dev.ballast.mesh.io;
}
