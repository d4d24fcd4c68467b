package dev.ballast.contract.release;

import dev.ballast.contract.Fork;
import dev.ballast.contract.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A release whose programs must keep working, built from git's history.
 *
 * @param calls command lines that try all its flags. They run in order, in one folder, and never
 *     change
 */
record Release(String version, String commit, List<String> calls) {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

  private static final String CALLS_OF_0_1 =
      """
      partition channel.msh.gz -k 4 --json --picture mesh.png --vtu mesh.vtu --trace trace.json
      partition ring.graph -k 3 --method graph --preset strong --connected --seed 7 -o ring.part --json
      partition ring.graph -k 3 --preset default --previous given.part --cut-cost 10 --json
      partition ring.graph -k 2 --method rcb --coordinates ring.xyz --weights weights.txt --json
      partition ring.xyz -k 2 --method rib --tolerance 1.5 --ranks 3 --transport threads --json
      partition ring.xyz -k 3 --method HSFC
      partition ring.graph -k 4 --method block
      partition ring.graph -k 5 --method cyclic
      partition ring.graph -k 6 --method random
      evaluate ring.graph given.part -k 4 --tolerance 1.5 --weights weights.txt --json
      evaluate ring.graph given.part --coordinates ring.xyz --picture ring.png --vtu ring.vtu
      evaluate ring.graph given.part --ranks 3 --transport threads --json
      demo --ranks 2 --transport threads --pictures steps
      run --ranks 3 --transport threads -cp . dev.ballast.examples.HeatHalo
      run --class-path . dev.ballast.examples.HeatHalo
      """;

  /** Every release so far. */
  static List<Release> all() {
    return List.of(
        new Release(
            "0.1.0", "f86190530eee3c66169d98bbb9771dee34493d19", CALLS_OF_0_1.lines().toList()));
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
