package dev.ballast.cli;

import dev.ballast.cli.launch.LaunchException;
import dev.ballast.loadbalance.Method;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads the arguments of {@code ballast partition}, and runs it. */
@Command(
    name = "partition",
    description = "Balances a mesh or a graph, migrates it, and writes each object's part.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  ballast partition examples/meshes/channel.msh.gz -k 8",
      "  ballast partition roads.graph -k 64 --preset strong",
      "  ballast partition wing.msh -k 64 --ranks 4 --weights cost.txt --json",
      "  ballast partition wing.msh -k 64 --weights later.txt --previous wing.msh.part.64"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PartitionCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "INPUT",
      description = "A Gmsh mesh or a METIS graph, plain or gzipped (.gz).")
  Path input;

  @Option(names = "-k", required = true, paramLabel = "PARTS", description = "The number of parts.")
  int parts;

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description = "How to balance: ${COMPLETION-CANDIDATES}, in either case. Default: GRAPH.")
  Method method = Method.GRAPH;

  @Mixin GraphOptions graph;

  @Mixin RankOptions ranks;

  @Option(
      names = "--tolerance",
      paramLabel = "RATIO",
      description = "The heaviest part allowed, over the mean. Default: ${DEFAULT-VALUE}.")
  double tolerance = 1.03;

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
      names = "--weights",
      paramLabel = "FILE",
      description = "A weight for each object, one a line. Default: the input's, or all 1.")
  @Nullable Path weights;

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

  @Option(names = "--json", description = "Print the report as one JSON object.")
  boolean json;

  @Override
  public Integer call() throws JobException, LaunchException, IOException, InterruptedException {
    require(parts >= 1, "-k must be at least 1, not " + parts);
    require(
        tolerance >= 1 && Double.isFinite(tolerance),
        "--tolerance must be at least 1 (1.03 allows 3% over the mean), not " + tolerance);
    checkGraphOptions();
    Path partitionFile = output != null ? output : Path.of(input.getFileName() + ".part." + parts);
    PartitionOptions options =
        new PartitionOptions(
            input, weights, previous, partitionFile, trace, parts, method, graph, tolerance, seed);
    options.inputs().forEach(this::requireReachable);
    requireReachable(partitionFile);
    if (trace != null) {
      requireReachable(trace);
    }
    return ranks.run(
        comm -> {
          PartitionReport report = PartitionJob.run(comm, options);
          if (comm.rank() == RootFiles.ROOT) {
            print(report);
          }
        });
  }

  /** A request that would have no effect is refused, lest the user rely on it. */
  private void checkGraphOptions() {
    require(!graph.connected || method == Method.GRAPH, "--connected needs --method graph");
    Double cutCost = graph.cutCost;
    if (cutCost != null) {
      require(
          cutCost > 0 && Double.isFinite(cutCost),
          "--cut-cost must be finite and above 0, not " + cutCost);
      require(
          method == Method.GRAPH && previous != null,
          "--cut-cost needs --method graph and --previous");
    }
  }

  /** In another process, the same descriptor would be some other file, such as the JVM's own. */
  private void requireReachable(Path file) {
    require(
        ranks.ranksAreThreads()
            || !file.normalize().toString().matches("/(dev|proc/self)/fd/(?![012]$).*"),
        file + " is open in this process only; name a file, or use --transport threads");
  }

  private void print(PartitionReport report) throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    out.println(json ? report.toJson() : report.toText());
    out.flush();
    PrintWriter err = spec.commandLine().getErr();
    report.warnings().forEach(warning -> Main.complain(err, "warning: " + warning));
  }

  private void require(boolean condition, String message) {
    if (!condition) {
      throw new ParameterException(spec.commandLine(), message);
    }
  }
}
