package dev.ballast.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A forked command. Closing it kills whatever is left of the processes that it started. */
public final class Job implements AutoCloseable {
  private final Path scratch;
  private final Instant deadline;
  private final Process process;
  private final Set<ProcessHandle> seen = new HashSet<>();

  /** Starts a command, with its output in {@code scratch}, a folder that closing deletes. */
  public Job(ProcessBuilder command, Path scratch, Duration timeLimit) throws IOException {
    this.scratch = scratch;
    this.deadline = Instant.now().plus(timeLimit);
    this.process =
        command
            .redirectOutput(scratch.resolve("out").toFile())
            .redirectError(scratch.resolve("err").toFile())
            .start();
    process.getOutputStream().close();
  }

  /** Returns the process that was started: Ballast's launcher, or mpirun. */
  public ProcessHandle launcher() {
    return process.toHandle();
  }

  /** Returns the launcher's descendants, with those seen earlier that have since left or ended. */
  public Set<ProcessHandle> descendants() {
    if (process.isAlive()) {
      process.descendants().forEach(seen::add);
    }
    return Set.copyOf(seen);
  }

  /** Waits until standard output passes a test, and returns it. */
  public String awaitOutput(Predicate<String> test) throws IOException, InterruptedException {
    return await("out", test);
  }

  /** Waits until standard error holds these words. */
  public void awaitError(String words) throws IOException, InterruptedException {
    await("err", err -> err.contains(words));
  }

  private String await(String stream, Predicate<String> test)
      throws IOException, InterruptedException {
    while (true) {
      boolean ended = process.waitFor(50, TimeUnit.MILLISECONDS);
      String out = read(stream);
      if (test.test(out)) {
        return out;
      }
      if (ended || Instant.now().isAfter(deadline)) {
        throw failure("the output never came");
      }
    }
  }

  /** Waits for the launcher to end. */
  public Fork.Result finish() throws IOException, InterruptedException {
    long left = Duration.between(Instant.now(), deadline).toMillis();
    if (!process.waitFor(left, TimeUnit.MILLISECONDS)) {
      throw failure("the time limit passed");
    }
    return new Fork.Result(process.exitValue(), read("out"), read("err"));
  }

  private AssertionError failure(String what) throws IOException {
    return new AssertionError(what + "; the job printed\n" + read("out") + read("err"));
  }

  private String read(String stream) throws IOException {
    return new String(Files.readAllBytes(scratch.resolve(stream)), UTF_8);
  }

  @Override
  public void close() throws IOException {
    descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    try (Stream<Path> files = Files.walk(scratch)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
  }
}
