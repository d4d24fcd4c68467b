package dev.ballast.cli;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.Report;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.loadbalance.Workload;
import dev.ballast.ordering.NestedDissection;
import dev.ballast.ordering.Ordering;
import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the arguments of {@code ballast order}, and runs it. */
@Command(
    name = "order",
    description =
        "Orders a graph or a matrix by nested dissection, so that its factor has few nonzeros.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  ballast order stiffness.mtx -o positions.txt",
      "  ballast order roads.graph --json"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class OrderCommand implements Callable<Integer> {
  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Another seed gives another order. Default: 0.")
  long seed;

  @Option(
      names = "-o",
      paramLabel = "FILE",
      description =
          "Each object's new position, from 0, one a line. Default: INPUT's name plus .iperm, in this folder.")
  @Nullable Path output;

  @Mixin InputOptions options;
  @Mixin RankOptions ranks;

  @Override
  public Integer call() throws JobException, LaunchException, IOException, InterruptedException {
    return Labelling.run("order", options, ranks, options.outputOr(output, ".iperm"), this::order);
  }

  private Labelling.Result order(Communicator comm, Workload work) {
    Ordering ordering = NestedDissection.builder(comm).seed(seed).build().order(work);
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("nonzeros", ordering.nonzeros());
    figures.put("operations", Report.written(ordering.operations()));
    return new Labelling.Result(ordering.positions(), figures, ordering.warnings());
  }
}
