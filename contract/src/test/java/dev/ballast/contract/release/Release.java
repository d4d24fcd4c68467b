package dev.ballast.contract.release;

import dev.ballast.contract.Fork;
import dev.ballast.contract.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A release whose programs must keep working, built from git's history. */
record Release(String version, String commit) {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

  /** Every release so far. */
  static List<Release> all() {
    return List.of(new Release("0.1.0", "f861905"));
  }

  /** Returns its checkout, with its jars built. */
  Path folder() throws IOException, InterruptedException {
    String script = Fork.ROOT.resolve("scripts/build-release").toString();
    return Path.of(run(Fork.ROOT, List.of(script, commit)).outOnSuccess().strip());
  }

  Path commandLineJar() throws IOException, InterruptedException {
    return folder().resolve(Fork.ROOT.relativize(Fork.JAR));
  }

  /** Runs this JDK's {@code java}. */
  static Fork.Result java(Path folder, List<String> args) throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return run(folder, Stream.concat(Stream.of(java), args.stream()).toList());
  }

  private static Fork.Result run(Path folder, List<String> command)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    try (Job job = new Job(builder, Files.createTempDirectory("ballast-release"), TIME_LIMIT)) {
      return job.finish();
    }
  }

  @Override
  public String toString() {
    return version;
  }
}
