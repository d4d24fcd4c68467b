package dev.ballast.cli;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.loadbalance.Method;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the arguments of {@code ballast partition}, and runs it. */
@Command(
    name = "partition",
    description = "Balances a mesh or a graph, migrates it, and writes each object's part.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  ballast partition examples/meshes/channel.msh.gz -k 8 --picture parts.png",
      "  ballast partition roads.graph -k 64 --preset strong",
      "  ballast partition wing.msh -k 64 --method rcb --vtu wing.vtu",
      "  ballast partition wing.msh -k 64 --ranks 4 --weights cost.txt --json",
      "  ballast partition wing.msh -k 64 --weights later.txt --previous old.part"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PartitionCommand implements Callable<Integer> {
  @Option(names = "-k", required = true, paramLabel = "PARTS", description = "The number of parts.")
  int parts;

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description =
          "How to balance: ${COMPLETION-CANDIDATES}, in either case. Default: GRAPH, or RCB for points.")
  @Nullable Method method;

  @Mixin GraphOptions graph;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed of the methods that draw lots. Default: ${DEFAULT-VALUE}.")
  long seed;

  @Option(
      names = "--previous",
      paramLabel = "PARTITION",
      description = "A partition file to start from, moving few objects.")
  @Nullable Path previous;

  @Option(
      names = "-o",
      paramLabel = "FILE",
      description = "The partition file. Default: INPUT's name plus .part.PARTS, in this folder.")
  @Nullable Path output;

  @Option(
      names = "--trace",
      paramLabel = "FILE.json",
      description = "Write a timeline of every rank's timers, which Perfetto opens.")
  @Nullable Path trace;

  @Mixin JobOptions options;

  @Mixin RankOptions ranks;

  @Override
  public Integer call() throws JobException, LaunchException, IOException, InterruptedException {
    options.require(parts >= 1, "-k must be at least 1, not " + parts);
    checkGraphOptions();
    Path partitionFile =
        output != null ? output : Path.of(options.input.getFileName() + ".part." + parts);
    PartitionOptions asked =
        new PartitionOptions(previous, partitionFile, trace, parts, method, graph, seed);
    return options.run(
        ranks,
        JobOptions.given(previous, partitionFile, trace),
        job -> PartitionJob.run(job, asked));
  }

  /** A request that would have no effect is refused, lest the user rely on it. */
  private void checkGraphOptions() {
    boolean byGraph = method == null || method == Method.GRAPH;
    options.require(!graph.connected || byGraph, "--connected needs --method graph");
    Double cutCost = graph.cutCost;
    if (cutCost != null) {
      options.require(
          cutCost > 0 && Double.isFinite(cutCost),
          "--cut-cost must be finite and above 0, not " + cutCost);
      options.require(
          byGraph && previous != null, "--cut-cost needs --method graph and --previous");
    }
  }
}
