package dev.ballast.cli;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.launch.LaunchException;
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
    description =
        "Balances a mesh, a graph or a matrix, migrates it, and writes each object's part.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  ballast partition examples/meshes/channel.msh.gz -k 8 --picture parts.png",
      "  ballast partition roads.graph -k 64 --preset strong",
      "  ballast partition system.mtx -k 64 --method hypergraph",
      "  ballast partition wing.msh -k 4x16 --method graph,rcb",
      "  ballast partition wing.msh -k 64 --method rcb --vtu wing.vtu",
      "  ballast partition wing.msh -k 64 --ranks 4 --weights cost.txt --json",
      "  ballast partition wing.msh -k 64 --weights later.txt --previous old.part"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PartitionCommand implements Callable<Integer> {
  @Mixin BalanceOptions balance;

  @Option(
      names = "-o",
      paramLabel = "FILE",
      description = "The partition file. Default: INPUT's name plus .part.PARTS, in this folder.")
  @Nullable Path output;

  @Mixin JobOptions options;
  @Mixin RankOptions ranks;

  @Override
  public Integer call() throws JobException, LaunchException, IOException, InterruptedException {
    balance.check(options);
    Path file = options.outputOr(output, ".part." + balance.parts.count());
    Product product = new PartitionFile(file, balance.trace != null);
    return options.run(
        ranks, balance.filesWith(file), job -> PartitionJob.run(job, balance, product));
  }
}
