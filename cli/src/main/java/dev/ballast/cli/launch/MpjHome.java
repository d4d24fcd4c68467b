package dev.ballast.cli.launch;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An install of MPJ Express. */
record MpjHome(File folder) {
  static final String VARIABLE = "MPJ_HOME";

  private static final String DEBIAN_HOME = "/usr/share/mpj";
  private static final File DEBIAN_LOG4J = new File("/usr/share/java/log4j-1.2.jar");

  static MpjHome find(Map<String, String> environment) throws LaunchException {
    String named = environment.getOrDefault(VARIABLE, "");
    File folder = new File(named.isEmpty() ? DEBIAN_HOME : named).getAbsoluteFile();
    for (String needed : List.of("lib/mpj.jar", "conf/mpjexpress.conf")) {
      if (!new File(folder, needed).isFile()) {
        throw LaunchException.notInstalled(
            named.isEmpty()
                ? "MPJ Express is needed: install Debian's libmpj-java,"
                    + " or set MPJ_HOME to an install of 0.44"
                : "MPJ_HOME is " + named + ", which has no " + needed);
      }
    }
    return new MpjHome(folder);
  }

  /** Returns all of MPJ, for a rank that has a JVM to itself. */
  ClassPath whole() {
    return jars("mpj").plus(log4j());
  }

  /** Returns the classes through which the ranks of one JVM meet. */
  ClassPath sharedByRanks() {
    return jars("smpdev", "xdev", "mpjbuf", "loader2", "starter", "mpiExp").plus(log4j());
  }

  /** Returns the classes whose statics hold one rank's state. */
  ClassPath ownToEachRank() {
    return jars("mpi", "mpjdev");
  }

  private ClassPath jars(String... names) {
    return new ClassPath(
        Stream.of(names).map(name -> new File(folder, "lib/" + name + ".jar")).toList());
  }

  private ClassPath log4j() {
    List<File> own =
        ClassPath.parse(new File(folder, "lib/*").getPath()).entries().stream()
            .filter(jar -> jar.getName().startsWith("log4j"))
            .toList();
    return new ClassPath(own.isEmpty() ? List.of(DEBIAN_LOG4J) : own);
  }
}
