package dev.ballast.cli;

import dev.ballast.cli.input.ObjectInput;
import dev.ballast.cli.input.Share;
import dev.ballast.cli.input.SideFiles;
import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.Report;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.timers.Timer;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The steps of a command that gives each vertex of a graph a number, and writes those. */
final class Labelling {
  /**
   * A number for each of a rank's vertices, what the report says of them all, and what had to be
   * mended.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Result(long[] labels, Map<String, Object> figures, List<String> warnings) {}

  private final InputJob job;
  private final Path input;

  private Labelling(InputJob job, Path input) {
    this.job = job;
    this.input = input;
  }

  /**
   * Runs a collective method on every rank, and returns the exit status.
   *
   * @param name of the command, and of its step
   */
  static int run(
      String name,
      InputOptions options,
      RankOptions ranks,
      Path output,
      BiFunction<Communicator, Workload, Result> method)
      throws JobException, LaunchException, IOException, InterruptedException {
    return options.run(
        ranks,
        Stream.of(options.input, output),
        (comm, progress) ->
            new Labelling(new InputJob(comm, options, progress), options.input)
                .run(name, output, method));
  }

  private Report run(String name, Path output, BiFunction<Communicator, Workload, Result> method)
      throws JobException {
    job.files.checkOutputs(List.of(output), List.of(input));
    Share share = job.load(SideFiles.NONE, null);
    if (!share.input().hasNeighbours()) {
      throw JobException.badInput(
          input
              + (share.input().nonzeros() == null
                  ? " has no neighbours"
                  : " is not a square matrix")
              + ", which "
              + name
              + " needs");
    }
    if (!share.weights().isEmpty()
        || (share.input().dataset() instanceof ObjectSet graph && graph.edgeWeights() != null)) {
      job.warnings.add("the weights in " + input + " play no part in " + name);
    }
    job.progress.show("find neighbours");
    Workload work =
        job.onInput(
            () -> share.input().describe(job.comm, job.timers, /* netsWanted= */ false).build());
    Result result;
    try (Timer.Scope scope = job.step(name)) {
      result = job.onInput(() -> method.apply(job.comm, work));
    }
    result.warnings.stream().map(ObjectInput::withVertexNumbers).forEach(job.warnings::add);
    try (Timer.Scope scope = job.step("write")) {
      share.write(job.files, output, result.labels);
    }
    Map<String, Object> figures =
        new LinkedHashMap<>(Map.of("objects", job.comm.allReduce(work.size(), Reduction.SUM)));
    figures.putAll(result.figures);
    return new Report(
        job.facts(Map.of("output", output)),
        new Report.Figures(figures),
        job.warnings,
        job.timers.report());
  }
}
