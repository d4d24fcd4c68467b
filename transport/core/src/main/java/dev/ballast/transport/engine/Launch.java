package dev.ballast.transport.engine;

import dev.ballast.transport.Ranks;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** Works out which transport started a program, and hands the program to it. */
public final class Launch {
  private static final String TRANSPORT_PROPERTY = "ballast.transport";
  private static final String RANKS_PROPERTY = "ballast.ranks";
  private static final int FIRST_JAVA_FOR_MPI = 22;

  /** MPJ Express puts a rank, a configuration and one of these before a program's arguments. */
  private static final Set<String> MPJ_DEVICES = Set.of("smpdev", "niodev", "hybdev", "mxdev");

  /** What Open MPI's and MPICH's launchers, and Slurm on their behalf, set for each rank. */
  private static final List<String> MPI_VARIABLES =
      List.of("OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK");

  /** What runs the ranks. */
  public enum Runner {
    THREADS,
    MPJ,
    MPI
  }

  private Launch() {}

  /** Does {@link Ranks#launch}. */
  public static void launch(String[] args, Ranks.Program program) {
    switch (runner(args, System.getProperties(), System.getenv())) {
      case THREADS -> Ranks.run(threadRanks(), comm -> program.run(comm, args.clone()));
      case MPJ -> load("mpj.MpjStarter", "ballast-transport-mpj").launch(args, program);
      case MPI -> {
        if (Runtime.version().feature() < FIRST_JAVA_FOR_MPI) {
          throw new IllegalStateException(
              "native MPI needs JDK %d or later, but this is %s"
                  .formatted(FIRST_JAVA_FOR_MPI, Runtime.version()));
        }
        load("mpi.MpiStarter", "ballast-transport-mpi").launch(args, program);
      }
    }
  }

  /** Returns what started a program that has these arguments, properties and variables. */
  public static Runner runner(
      String[] args, Properties properties, Map<String, String> environment) {
    if (args.length >= 3 && args[0].matches("\\d+") && MPJ_DEVICES.contains(args[2])) {
      return Runner.MPJ;
    }
    String chosen = properties.getProperty(TRANSPORT_PROPERTY);
    if (chosen == null) {
      return MPI_VARIABLES.stream().anyMatch(environment::containsKey)
          ? Runner.MPI
          : Runner.THREADS;
    }
    return switch (chosen) {
      case "threads" -> Runner.THREADS;
      case "mpi" -> Runner.MPI;
      default ->
          throw new IllegalArgumentException(
              TRANSPORT_PROPERTY + " is \"" + chosen + "\", not threads or mpi");
    };
  }

  private static int threadRanks() {
    String ranks = System.getProperty(RANKS_PROPERTY);
    if (ranks == null) {
      return Runtime.getRuntime().availableProcessors();
    }
    if (!ranks.matches("[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException(
          RANKS_PROPERTY + " is \"" + ranks + "\", not a number from 1 up");
    }
    return Integer.parseInt(ranks);
  }

  /** By name, since this JVM may be too old to load the class, or lack its library. */
  private static Starter load(String name, String artifact) {
    try {
      Constructor<? extends Starter> constructor =
          Class.forName("dev.ballast.transport." + name)
              .asSubclass(Starter.class)
              .getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "the transport that started this program needs " + artifact + " on the class path", e);
    }
  }
}
