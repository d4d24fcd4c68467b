package dev.ballast.cli;

import dev.ballast.cli.input.Input;
import dev.ballast.cli.input.Share;
import dev.ballast.cli.input.SideFiles;
import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.Progress;
import dev.ballast.cli.io.RootFiles;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.io.Elements;
import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One rank's side of a command that reads an input. Every step is collective. Ranks share nothing
 * but the communicator, so they may be threads or processes.
 */
class InputJob {
  final Communicator comm;

  final RootFiles files;
  final TimerRegistry timers;

  /** Only the root's are printed. */
  final List<String> warnings = new ArrayList<>();

  final Progress progress;

  private final InputOptions options;

  InputJob(Communicator comm, InputOptions options, Progress progress) {
    this.comm = comm;
    this.options = options;
    this.progress = progress;
    files = new RootFiles(comm);
    timers = TimerRegistry.create(comm);
  }

  /** Starts a step, for the timers and for whoever is watching. */
  Timer.Scope step(String name) {
    progress.show(name);
    return timers.timer(name).scope();
  }

  /** What is done to the whole input, which only the root holds. */
  interface Preparation {
    Input of(Input whole) throws JobException;
  }

  /** Reads the files on the root, and spreads them. */
  Share load(SideFiles sideFiles, Preparation preparation) throws JobException {
    Input whole;
    SideFiles.Values values;
    try (Timer.Scope scope = step("read")) {
      whole =
          preparation.of(
              Input.read(
                  comm,
                  options.input,
                  options.elements,
                  options.adjacency.inLibrary,
                  warnings::add));
      warnOfIdleOptions(whole);
      values = sideFiles.read(files, whole, warnings::add);
    }
    try (Timer.Scope scope = step("spread")) {
      return new Share(comm, whole, values);
    }
  }

  private void warnOfIdleOptions(Input whole) {
    if (whole.dataset() instanceof Mesh) {
      return;
    }
    if (options.elements != Elements.HIGHEST) {
      warnings.add("--elements has no effect on " + options.input + ", which is not a Gmsh mesh");
    }
    if (options.adjacency.inLibrary != Adjacency.FACE
        && !options.input.toString().matches("(?i).*\\.mesh(\\.gz)?")) {
      warnings.add("--adjacency has no effect on " + options.input + ", which is not a mesh");
    }
  }

  /** The user gave no rank its objects or its settings, so it would mislead to name one. */
  static String withoutRank(IllegalArgumentException refusal) {
    return String.valueOf(refusal.getMessage()).replaceFirst("^rank \\d+: ", "");
  }

  /** Runs library calls, whose refusals are then the input's fault. */
  <T> T onInput(Supplier<T> calls, @Nullable Path... sideFiles) throws JobException {
    try {
      return calls.get();
    } catch (IllegalArgumentException refusedOnEveryRank) {
      String others =
          InputOptions.given(sideFiles).stream()
              .map(file -> " with " + file)
              .collect(Collectors.joining());
      throw JobException.badInput(options.input + others + ": " + withoutRank(refusedOnEveryRank));
    }
  }

  /** Returns the command's own facts among those of any job. Null ones are left out. */
  Map<String, Object> facts(Map<String, Object> own) {
    Map<String, Object> all = new LinkedHashMap<>();
    all.put("input", options.input);
    all.putAll(own);
    all.put("ranks", comm.size());
    all.put("library", comm.library().orElse(null));
    all.values().removeIf(Objects::isNull);
    return all;
  }
}
