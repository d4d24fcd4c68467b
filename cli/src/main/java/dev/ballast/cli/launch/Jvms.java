package dev.ballast.cli.launch;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The JVMs of one job. They share this one's options and output, and do not outlive it. */
final class Jvms implements AutoCloseable {
  private static final Duration BEFORE_KILLING = Duration.ofSeconds(1);

  /** Their options are among this JVM's, so a child that read them would get each twice. */
  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private final MpjHome home;
  private final List<Jvm> started = new ArrayList<>();
  private final BlockingQueue<Jvm> ended = new LinkedBlockingQueue<>();
  private boolean ending;

  private record Jvm(String name, Process process, Path farewell) {}

  /** How a JVM ended. */
  record Exit(String name, int status, Optional<Farewell> farewell) {}

  Jvms(MpjHome home) {
    this.home = home;
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Starts one, with the file for its farewell before {@code args}. The first gets the input. */
  @SuppressWarnings("FutureReturnValueIgnored") // Adding to the queue cannot fail.
  synchronized void start(String name, ClassPath classPath, Class<?> main, List<String> args)
      throws IOException {
    if (ending) {
      return;
    }
    Path farewell = Files.createTempFile("ballast-", ".exit");
    farewell.toFile().deleteOnExit();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("-D" + Lifeline.LAUNCHER + "=" + ProcessHandle.current().pid());
    command.addAll(List.of("-cp", classPath.toString(), main.getName(), farewell.toString()));
    command.addAll(args);

    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder.redirectInput(started.isEmpty() ? Redirect.INHERIT : Redirect.PIPE);
    builder.environment().put(MpjHome.VARIABLE, home.folder().getPath());
    builder.environment().keySet().removeAll(OPTION_VARIABLES);
    Jvm jvm = new Jvm(name, builder.start(), farewell);
    started.add(jvm);
    jvm.process().getOutputStream().close();
    jvm.process().onExit().thenRun(() -> ended.add(jvm));
  }

  /** Returns the next to end of its own accord, if one does in time. */
  Optional<Exit> nextExit(Duration patience) throws IOException, InterruptedException {
    Jvm jvm = ended.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
    synchronized (this) {
      return jvm == null || ending
          ? Optional.empty()
          : Optional.of(
              new Exit(jvm.name(), jvm.process().exitValue(), Farewell.read(jvm.farewell())));
    }
  }

  /** Waits for all to end, for a while at most. */
  void await(Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    for (Jvm jvm : started) {
      jvm.process().waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
  }

  @Override
  public synchronized void close() {
    ending = true;
    List<ProcessHandle> theirChildren =
        started.stream()
            .map(Jvm::process)
            .filter(Process::isAlive)
            .flatMap(Process::descendants)
            .toList();
    started.forEach(jvm -> jvm.process().destroy());
    try {
      await(BEFORE_KILLING);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    theirChildren.forEach(ProcessHandle::destroyForcibly);
    started.forEach(jvm -> jvm.process().destroyForcibly());
    started.forEach(jvm -> jvm.process().onExit().join());
  }
}
