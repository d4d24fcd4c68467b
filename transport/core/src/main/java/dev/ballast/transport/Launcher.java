package dev.ballast.transport;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** What started a process. Later releases may add constants. */
public enum Launcher {
  /** Nothing that Ballast knows of, so the process is not one rank of several. */
  NONE,
  /** MPJ Express, which puts a rank, a configuration and a device before a program's arguments. */
  MPJ,
  /** The launcher of a native MPI library, such as {@code mpirun}. */
  MPI;

  private static final Set<String> MPJ_DEVICES = Set.of("smpdev", "niodev", "hybdev", "mxdev");

  /** What Open MPI's and MPICH's launchers, and Slurm on their behalf, set for each rank. */
  private static final List<String> MPI_VARIABLES =
      List.of("OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK");

  /**
   * Recognises a launcher as {@link Ranks#launch} does, without starting any transport.
   *
   * @param args the arguments that {@code main} was given
   * @param environment the process's variables, as from {@link System#getenv()}
   */
  public static Launcher of(String[] args, Map<String, String> environment) {
    if (args.length >= 3 && args[0].matches("\\d+") && MPJ_DEVICES.contains(args[2])) {
      return MPJ;
    }
    return MPI_VARIABLES.stream().anyMatch(environment::containsKey) ? MPI : NONE;
  }
}
