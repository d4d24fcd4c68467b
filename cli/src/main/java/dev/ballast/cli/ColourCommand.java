package dev.ballast.cli;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.loadbalance.Workload;
import dev.ballast.ordering.Colourer;
import dev.ballast.ordering.Colouring;
import dev.ballast.ordering.Distance;
import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the arguments of {@code ballast colour}, and runs it. */
@Command(
    name = "colour",
    aliases = "color",
    description = "Colours a graph, or a mesh's elements, so that neighbours differ.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  ballast colour roads.graph -o colours.txt",
      "  ballast colour jacobian.mtx --distance 2",
      "  ballast colour wing.msh --adjacency node --even"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ColourCommand implements Callable<Integer> {
  @Option(
      names = "--distance",
      paramLabel = "1|2",
      description = "1, the default: neighbours differ. 2: so do objects that share a neighbour.")
  int distance = 1;

  @Option(names = "--even", description = "Give the colours about equally many objects.")
  boolean even;

  @Option(
      names = "--in-order",
      description =
          "Colour the objects in the file's order. A structured grid then gets fewer colours.")
  boolean inOrder;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Another seed gives other colours. Default: 0.")
  long seed;

  @Option(
      names = "-o",
      paramLabel = "FILE",
      description =
          "Each object's colour, from 0, one a line. Default: INPUT's name plus .colours, in this folder.")
  @Nullable Path output;

  @Mixin InputOptions options;
  @Mixin RankOptions ranks;

  @Override
  public Integer call() throws JobException, LaunchException, IOException, InterruptedException {
    options.require(distance == 1 || distance == 2, "--distance must be 1 or 2, not " + distance);
    return Labelling.run(
        "colour", options, ranks, options.outputOr(output, ".colours"), this::colour);
  }

  private Labelling.Result colour(Communicator comm, Workload work) {
    Colouring colouring =
        Colourer.builder(comm)
            .distance(distance == 1 ? Distance.ONE : Distance.TWO)
            .evenClasses(even)
            .inIdOrder(inOrder)
            .seed(seed)
            .build()
            .colour(work);
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("distance", distance);
    figures.put("colours", colouring.colourCount());
    figures.put("smallest", Arrays.stream(colouring.classSizes()).min().orElse(0));
    figures.put("largest", Arrays.stream(colouring.classSizes()).max().orElse(0));
    return new Labelling.Result(
        Arrays.stream(colouring.colours()).asLongStream().toArray(), figures, colouring.warnings());
  }
}
