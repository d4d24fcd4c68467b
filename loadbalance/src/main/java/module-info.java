/** Partitions distributed objects evenly, and plans their migration. */
module dev.ballast.loadbalance {
  requires static transitive org.jspecify;
  requires transitive dev.ballast.plan;
  requires transitive dev.ballast.transport;
  requires com.fasterxml.jackson.core;
  requires it.unimi.dsi.fastutil.core;

  exports dev.ballast.loadbalance;
  exports dev.ballast.loadbalance.edgecut.coarsening to
      dev.ballast.ordering;
  exports dev.ballast.loadbalance.edgecut.model to
      dev.ballast.ordering;
  exports dev.ballast.loadbalance.edgecut.twoway to
      dev.ballast.ordering;
  exports dev.ballast.loadbalance.geometric to
      dev.ballast.ordering;
  exports dev.ballast.loadbalance.graph to
      dev.ballast.ordering,
      dev.ballast.mesh;
  exports dev.ballast.loadbalance.input to
      dev.ballast.ordering;
  exports dev.ballast.loadbalance.multilevel to
      dev.ballast.ordering;
  exports dev.ballast.loadbalance.nets to
      dev.ballast.ordering;
  exports dev.ballast.loadbalance.twoway to
      dev.ballast.ordering;
}
