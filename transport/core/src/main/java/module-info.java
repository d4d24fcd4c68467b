/** Communicators, regions, collectives, and ranks as threads. */
module dev.ballast.transport {
  requires static transitive org.jspecify;
  requires org.slf4j;

  exports dev.ballast.transport;
  exports dev.ballast.transport.engine to
      dev.ballast.transport.mpj,
      dev.ballast.transport.mpi,
      dev.ballast.timers,
      dev.ballast.plan,
      dev.ballast.loadbalance,
      dev.ballast.ordering,
      dev.ballast.mesh;
  exports dev.ballast.transport.memory to
      dev.ballast.transport.mpj,
      dev.ballast.transport.mpi,
      dev.ballast.plan;
  exports dev.ballast.transport.jit to
      dev.ballast.plan;
  exports dev.ballast.transport.shm to
      dev.ballast.transport.mpi;
  exports dev.ballast.transport.threads to
      dev.ballast.mesh;
  exports dev.ballast.transport.wire to
      dev.ballast.transport.mpj,
      dev.ballast.transport.mpi;
}
