package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import dev.ballast.transport.Launcher;
import dev.ballast.transport.Ranks;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.Properties;

/** Works out which transport started a program, and hands the program to it. */
@Internal
public final class Launch {
  private static final String TRANSPORT_PROPERTY = "ballast.transport";
  private static final String RANKS_PROPERTY = "ballast.ranks";
  private static final int FIRST_JAVA_FOR_MPI = 22;

  private Launch() {}

  /** Does {@link Ranks#launch}. */
  public static void launch(String[] args, Ranks.Program program) {
    switch (launcher(args, System.getProperties(), System.getenv())) {
      case NONE -> Ranks.run(threadRanks(), comm -> program.run(comm, args.clone()));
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

  /** Returns the launcher to go by: the one that is found, unless a property overrules it. */
  public static Launcher launcher(
      String[] args, Properties properties, Map<String, String> environment) {
    Launcher found = Launcher.of(args, environment);
    String chosen = properties.getProperty(TRANSPORT_PROPERTY);
    if (found == Launcher.MPJ || chosen == null) {
      return found;
    }
    return switch (chosen) {
      case "threads" -> Launcher.NONE;
      case "mpi" -> Launcher.MPI;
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
