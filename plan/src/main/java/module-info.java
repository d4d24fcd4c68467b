/** Communication plans for irregular data. */
module dev.ballast.plan {
  requires transitive dev.ballast.transport;
  requires transitive dev.ballast.timers;
  requires org.slf4j;
  requires it.unimi.dsi.fastutil.core;

  exports dev.ballast.plan;
  exports dev.ballast.plan.columns to
      dev.ballast.loadbalance,
      dev.ballast.ordering,
      dev.ballast.mesh;
  exports dev.ballast.plan.ids to
      dev.ballast.loadbalance,
      dev.ballast.ordering,
      dev.ballast.mesh;
}
