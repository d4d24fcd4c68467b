package dev.ballast.transport;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What a launcher has told one process of its job. This is the one place that knows the variables
 * of Open MPI, MPICH, Intel MPI, MVAPICH, Cray and Slurm.
 */
public final class Placement {
  private static final List<String> OPEN_MPI = List.of("libmpi.so.40", "libmpi.40.dylib");
  private static final List<String> MPICH =
      List.of("libmpich.so.12", "libmpi.so.12", "libmpi.12.dylib");
  private static final List<String> MPICH_FIRST =
      Stream.concat(MPICH.stream(), OPEN_MPI.stream()).toList();
  private static final List<String> OPEN_MPI_FIRST =
      Stream.concat(OPEN_MPI.stream(), MPICH.stream()).toList();

  /**
   * A launcher, and the variables that it sets.
   *
   * @param sign what it is known by, if its {@code rank} is set too
   */
  private record Convention(
      String launcher,
      List<String> libraries,
      String sign,
      String rank,
      String size,
      String localRank) {}

  /** An MPI's own launcher may run inside a step of Slurm, so these come first. */
  private static final List<Convention> OF_LIBRARIES =
      List.of(
          new Convention(
              "Open MPI's mpirun",
              OPEN_MPI,
              "OMPI_COMM_WORLD_RANK",
              "OMPI_COMM_WORLD_RANK",
              "OMPI_COMM_WORLD_SIZE",
              "OMPI_COMM_WORLD_LOCAL_RANK"),
          new Convention(
              "MVAPICH's mpirun",
              MPICH,
              "MV2_COMM_WORLD_RANK",
              "MV2_COMM_WORLD_RANK",
              "MV2_COMM_WORLD_SIZE",
              "MV2_COMM_WORLD_LOCAL_RANK"),
          new Convention(
              "MVAPICH's mpirun",
              MPICH,
              "MVP_COMM_WORLD_RANK",
              "MVP_COMM_WORLD_RANK",
              "MVP_COMM_WORLD_SIZE",
              "MVP_COMM_WORLD_LOCAL_RANK"),
          new Convention(
              "MPICH's or Intel's mpiexec",
              MPICH,
              "MPI_LOCALRANKID",
              "PMI_RANK",
              "PMI_SIZE",
              "MPI_LOCALRANKID"),
          new Convention(
              "MPICH's or Intel's mpiexec",
              MPICH,
              "PMI_ID",
              "PMI_ID",
              "PMI_SIZE",
              "MPI_LOCALRANKID"));

  /** Slurm may set any of these, for a shell too. */
  private static final List<Convention> OF_SCHEDULERS =
      List.of(
          new Convention(
              "srun with PMI",
              MPICH_FIRST,
              "SLURM_PROCID",
              "PMI_RANK",
              "PMI_SIZE",
              "SLURM_LOCALID"),
          new Convention(
              "srun with PMIx",
              OPEN_MPI_FIRST,
              "SLURM_PROCID",
              "PMIX_RANK",
              "SLURM_STEP_NUM_TASKS",
              "SLURM_LOCALID"),
          new Convention(
              "Cray's mpiexec",
              MPICH,
              "PALS_RANKID",
              "PALS_RANKID",
              "PMI_SIZE",
              "PALS_LOCAL_RANKID"),
          new Convention(
              "Cray's aprun", MPICH, "ALPS_APP_PE", "ALPS_APP_PE", "PMI_SIZE", "PMI_LOCAL_RANK"),
          new Convention(
              "mpirun", MPICH_FIRST, "PMI_RANK", "PMI_RANK", "PMI_SIZE", "PMI_LOCAL_RANK"),
          new Convention(
              "mpirun", OPEN_MPI_FIRST, "PMIX_RANK", "PMIX_RANK", "PMIX_SIZE", "PMIX_LOCAL_RANK"));

  private static final Convention PLAIN_SRUN =
      new Convention(
          "srun",
          OPEN_MPI_FIRST,
          "SLURM_PROCID",
          "SLURM_PROCID",
          "SLURM_STEP_NUM_TASKS",
          "SLURM_LOCALID");

  private final Convention convention;
  private final Map<String, String> variables;

  private Placement(Convention convention, Map<String, String> variables) {
    this.convention = convention;
    this.variables = variables;
  }

  /**
   * Returns nothing if no launcher has started this process as a rank. A batch script, a shell
   * inside an allocation, and the only task of a plain {@code srun} are not ranks.
   *
   * @param environment the process's variables, as from {@link System#getenv()}
   */
  public static Optional<Placement> of(Map<String, String> environment) {
    Optional<Placement> found = first(OF_LIBRARIES, environment);
    if (found.isPresent() || isSlurmsShell(environment)) {
      return found;
    }
    Map<String, String> current = new HashMap<>(environment);
    dropIfOfAnotherStep(current, "PMI_JOBID", "PMI_");
    dropIfOfAnotherStep(current, "PMIX_NAMESPACE", "PMIX_");
    return first(OF_SCHEDULERS, current)
        .or(() -> first(List.of(PLAIN_SRUN), current).filter(Placement::isOneOfSeveral));
  }

  /**
   * A step inherits the variables of the one that started it. Each plugin names its own step in one
   * of them.
   */
  private static void dropIfOfAnotherStep(
      Map<String, String> variables, String naming, String prefix) {
    String named = variables.getOrDefault(naming, "").replace("slurm.pmix.", "");
    String step = variables.get("SLURM_JOB_ID") + "." + variables.get("SLURM_STEP_ID");
    if (named.matches("\\d+\\.\\d+") && step.matches("\\d+\\.\\d+") && !named.equals(step)) {
      variables.keySet().removeIf(name -> name.startsWith(prefix));
    }
  }

  private static Optional<Placement> first(
      List<Convention> conventions, Map<String, String> environment) {
    for (Convention each : conventions) {
      if (environment.containsKey(each.sign) && environment.containsKey(each.rank)) {
        return Optional.of(new Placement(each, environment));
      }
    }
    return Optional.empty();
  }

  /** A step that such a shell starts inherits its variables, but not its terminal. */
  private static boolean isSlurmsShell(Map<String, String> environment) {
    String task = environment.getOrDefault("SLURM_TASK_PID", "");
    return (task.matches("\\d{1,9}") && Parentage.isBatchScript(Long.parseLong(task)))
        || (environment.containsKey("SLURM_PTY_PORT")
            && ("1".equals(environment.get("SLURM_STEP_NUM_TASKS"))
                || Parentage.isTypedAtAShell()));
  }

  /** Returns the launcher's name, for messages. */
  public String launcher() {
    return convention.launcher;
  }

  /** Returns the number that it gave this process. */
  public int rank() {
    return number(convention.rank).orElse(0);
  }

  /** Returns how many processes it started, if it says. */
  public OptionalInt size() {
    OptionalInt size = number(convention.size);
    // Slurm gives a batch script the number of tasks too, but no step.
    boolean inStep = convention.sign.equals("SLURM_PROCID") && number("SLURM_STEP_ID").isPresent();
    return size.isEmpty() && inStep ? number("SLURM_NTASKS") : size;
  }

  /** Tells whether it is known to have started other processes besides this one. */
  public boolean isOneOfSeveral() {
    return size().orElse(Math.max(rank() + 1, number("MPI_LOCALNRANKS").orElse(1))) > 1;
  }

  /**
   * Tells whether this process is the one to speak for those on its machine. Not API.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings("InvalidBlockTag")
  public boolean isFirstOnMachine() {
    return rank() == 0 || number(convention.localRank).orElse(rank()) == 0;
  }

  /**
   * Returns the names that the file of its MPI library may have, the likeliest first. Not API.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings("InvalidBlockTag")
  public List<String> libraries() {
    return convention.libraries;
  }

  /**
   * Returns the names to try where no launcher tells. Not API.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings("InvalidBlockTag")
  public static List<String> anyLibrary() {
    return OPEN_MPI_FIRST;
  }

  /**
   * Returns why the processes are not expected to find each other, and what to do, if that is so.
   * Not API.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings("InvalidBlockTag")
  public Optional<String> obstacle() {
    return convention.equals(PLAIN_SRUN)
        ? Optional.of(
            "srun started several tasks without an MPI plugin, so each would run the whole job; give it --mpi=pmix for Open MPI, or --mpi=pmi2 for MPICH and its kin")
        : Optional.empty();
  }

  private OptionalInt number(String variable) {
    String value = variables.get(variable);
    return value != null && value.matches("\\d{1,9}")
        ? OptionalInt.of(Integer.parseInt(value))
        : OptionalInt.empty();
  }

  @Override
  public String toString() {
    return "rank "
        + rank()
        + (size().isPresent() ? " of " + size().getAsInt() : "")
        + " under "
        + launcher();
  }
}
