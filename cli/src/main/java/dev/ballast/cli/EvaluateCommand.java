package dev.ballast.cli;

import dev.ballast.cli.input.Share;
import dev.ballast.cli.input.SideFiles;
import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.Report;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Quality;
import dev.ballast.transport.Reduction;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the arguments of {@code ballast evaluate}, and runs it. */
@Command(
    name = "evaluate",
    description = "Scores a partition file from any tool, and can draw it.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  ballast evaluate roads.graph roads.graph.part.64",
      "  ballast evaluate wing.msh wing.msh.part.64 --weights later.txt --json",
      "  ballast evaluate wing.msh wing.msh.part.64 --picture wing.png"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class EvaluateCommand implements Callable<Integer> {
  @Option(
      names = "-k",
      paramLabel = "PARTS",
      converter = Parts.Converter.class,
      description =
          "The number of parts, " + Parts.HELP + " Default: the highest in PARTITION, plus 1.")
  @Nullable Parts parts;

  @Mixin JobOptions options;

  @Mixin RankOptions ranks;

  @Parameters(
      index = "1",
      paramLabel = "PARTITION",
      description = "Each object's part, from 0, one a line.")
  Path partition;

  @Override
  public Integer call() throws JobException, LaunchException, IOException, InterruptedException {

    if (parts != null) {
      options.requireFit(parts);
    } else if (options.targets != null) {
      parts = Parts.of(options.targets.length);
    }
    return options.run(ranks, List.of(partition), this::evaluate);
  }

  private Report evaluate(Job job) throws JobException {
    List<Path> inputs = new ArrayList<>(options.sources());
    inputs.add(partition);
    job.files.checkOutputs(options.views(), inputs);
    Share share =
        job.load(
            new SideFiles(
                options.weights,
                /* prefersNonzeros= */ false,
                partition,
                parts == null ? Integer.MAX_VALUE : parts.count(),
                null,
                null,
                0));
    int[] given = Objects.requireNonNull(share.givenParts());
    long highest = job.comm.allReduce((long) Arrays.stream(given).max().orElse(0), Reduction.MAX);
    Job.Score score =
        job.score(
            balancer(job, (int) highest),
            share,
            job.workload(share, 1, /* netsWanted= */ true),
            given,
            /* netsWanted= */ true);
    warn(job, score.quality(), given);
    job.show(share, given);
    Map<String, Object> facts = new LinkedHashMap<>(Map.of("partition", partition));
    facts.putAll(parts == null ? Map.of() : parts.facts());
    return job.report(facts, score, false);
  }

  private Balancer balancer(Job job, int highest) throws JobException {
    Parts asked = parts;
    try {
      return job.build(
          () ->
              (asked == null ? Parts.of(highest + 1) : asked).applyTo(Balancer.builder(job.comm)));
    } catch (JobException tooMany) {
      throw asked != null
          ? tooMany
          : JobException.badInput(partition + " has part " + highest + ": " + tooMany.getMessage());
    }
  }

  private void warn(Job job, Quality quality, int[] given) {
    long lowest = job.comm.allReduce((long) Arrays.stream(given).min().orElse(2), Reduction.MIN);
    if (lowest == 1) {
      job.warnings.add(
          "part 0 is empty; if " + partition + " counts from 1, subtract 1 from every part");
    }
    if (!quality.toleranceMet()) {
      job.warnings.add(
          String.format(
              Locale.ROOT,
              "the imbalance%s is %.6f, above the tolerance of %s",
              quality.imbalances().length == 1
                  ? ""
                  : " of weight "
                      + (1
                          + DoubleArrayList.wrap(quality.imbalances())
                              .indexOf(quality.imbalance())),
              quality.imbalance(),
              options.tolerance));
    }
  }
}
