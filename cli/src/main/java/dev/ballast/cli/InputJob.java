package dev.ballast.cli;

import dev.ballast.cli.input.Input;
import dev.ballast.cli.input.Share;
import dev.ballast.cli.input.SideFiles;
import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.Progress;
import dev.ballast.cli.io.RootFiles;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.io.Elements;
import dev.ballast.mesh.io.Format;
import dev.ballast.mesh.io.InputFiles;
import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import java.io.IOException;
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

  /**
   * Reads the input, at the coordinates in any other file, and then deals out the values of the
   * side files.
   */
  Share load(SideFiles sideFiles, @Nullable Path coordinates) throws JobException {
    InputFiles plain = InputFiles.on(comm).withWarnings(warnings::add);
    try {
      Input input;
      try (Timer.Scope scope = step("read")) {
        Dataset data = options.applyTo(plain).read(options.input);
        input =
            Input.of(
                coordinates == null ? data : placed(data, plain, coordinates),
                options.adjacency.inLibrary);
        warnOfIdleOptions(input);
      }
      try (Timer.Scope scope = step("spread")) {
        return new Share(comm, input, sideFiles.read(comm, plain, input));
      }
    } catch (IOException onEveryRank) {
      throw JobException.badInput(String.valueOf(onEveryRank.getMessage()));
    }
  }

  private ObjectSet placed(Dataset data, InputFiles files, Path coordinates)
      throws IOException, JobException {
    if (data instanceof ObjectSet objects && objects.coordinates() == null) {
      return files.readCoordinates(coordinates, objects);
    }
    throw JobException.badInput(
        options.input + " has coordinates of its own; leave out --coordinates");
  }

  private void warnOfIdleOptions(Input whole) {
    if (whole.dataset() instanceof Mesh) {
      return;
    }
    if (options.elements != Elements.HIGHEST) {
      warnings.add(
          "--elements has no effect on "
              + options.input
              + ", which is not a mesh from Gmsh, VTK or Exodus");
    }
    if (options.adjacency.inLibrary != Adjacency.FACE
        && options.format != Format.METIS_MESH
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
