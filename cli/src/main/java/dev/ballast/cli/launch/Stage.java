package dev.ballast.cli.launch;

/** How far a rank has got with MPJ Express, which decides whether others can be waiting for it. */
enum Stage {
  BEFORE_INIT,
  RUNNING,
  FINALIZED;

  /** Asks the copy of MPJ that a rank's loader holds. */
  static Stage of(ClassLoader rank) {
    try {
      Class<?> mpi = Class.forName("mpi.MPI", true, rank);
      if (mpi.getField("COMM_WORLD").get(null) == null) {
        return BEFORE_INIT;
      }
      return Boolean.TRUE.equals(mpi.getMethod("Initialized").invoke(null)) ? RUNNING : FINALIZED;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this is not MPJ Express 0.44", e);
    }
  }
}
