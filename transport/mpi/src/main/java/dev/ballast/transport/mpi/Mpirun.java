package dev.ballast.transport.mpi;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the environment tells about the launcher of this process.
 *
 * @param libraries the files that may hold its library, best first
 * @param ranks how many processes it says that it started; null if it does not say
 * @param rank the number that it gave this process; null if it does not say
 * @param firstOnMachine whether this process speaks for those on its machine
 */
record Mpirun(
    List<String> libraries, @Nullable String ranks, @Nullable String rank, boolean firstOnMachine) {
  private static final List<String> OPEN_MPI = List.of("libmpi.so.40", "libmpi.40.dylib");
  private static final List<String> MPICH =
      List.of("libmpich.so.12", "libmpi.so.12", "libmpi.12.dylib");

  static Mpirun of(Map<String, String> environment) {
    if (environment.containsKey("OMPI_COMM_WORLD_SIZE")) {
      return of(
          environment,
          OPEN_MPI,
          "OMPI_COMM_WORLD_SIZE",
          "OMPI_COMM_WORLD_RANK",
          "OMPI_COMM_WORLD_LOCAL_RANK");
    }
    if (environment.containsKey("MPI_LOCALRANKID")) {
      return of(environment, MPICH, "PMI_SIZE", "PMI_RANK", "MPI_LOCALRANKID");
    }
    // Slurm, which can start either library, or no launcher at all.
    return environment.containsKey("PMI_SIZE")
        ? of(environment, both(MPICH, OPEN_MPI), "PMI_SIZE", "PMI_RANK", "SLURM_LOCALID")
        : of(
            environment,
            both(OPEN_MPI, MPICH),
            "SLURM_STEP_NUM_TASKS",
            "SLURM_PROCID",
            "SLURM_LOCALID");
  }

  private static Mpirun of(
      Map<String, String> environment,
      List<String> libraries,
      String size,
      String rank,
      String localRank) {
    boolean first = environment.getOrDefault(localRank, "0").equals("0");
    return new Mpirun(libraries, environment.get(size), environment.get(rank), first);
  }

  private static List<String> both(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Tells whether a library has not heard from this launcher, and so takes each rank for a job. */
  boolean isUnheardBy(int worldSize) {
    return worldSize == 1 && ranks != null && !ranks.equals("1");
  }
}
