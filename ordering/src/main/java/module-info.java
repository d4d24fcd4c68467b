/** Colours graphs, and orders them for little fill and for the cache. */
module dev.ballast.ordering {
  requires transitive dev.ballast.loadbalance;
  requires transitive dev.ballast.transport;
  requires it.unimi.dsi.fastutil.core;

  exports dev.ballast.ordering;
}
