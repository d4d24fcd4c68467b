package dev.ballast.cli;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.Report;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.mesh.io.InputFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The arguments that {@code partition}, {@code split} and {@code evaluate} share. Every rank has
 * the same.
 */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class JobOptions extends InputOptions {
  /** What each rank of such a command does. */
  interface Balancing {
    /** Collective: bad input throws on every rank. */
    Report run(Job job) throws JobException;
  }

  @Option(
      names = "--tolerance",
      paramLabel = "RATIO",
      description = "The heaviest part allowed, over the mean. Default: ${DEFAULT-VALUE}.")
  double tolerance = 1.03;

  @Option(
      names = "--targets",
      split = ",",
      paramLabel = "SIZE",
      description = "Each part's share of the weight, in any unit. Default: equal shares.")
  double @Nullable [] targets;

  @Option(
      names = "--coordinates",
      paramLabel = "FILE",
      description = "A position for each of a graph's vertices: one to three numbers a line.")
  @Nullable Path coordinates;

  @Option(
      names = "--weights",
      paramLabel = "FILE",
      description =
          "One or more weights for each object, a line each; or, in place of a file, one for each tag, as in steel=3,7=0.5, or nonzeros for a matrix. Default: the input's, or all 1; for HYPERGRAPH, a matrix's nonzeros.")
  @Nullable Path weights;

  @Option(
      names = "--weight-array",
      paramLabel = "NAME",
      description = "A cell array of a VTK file that holds weights. Repeat it for several.")
  List<String> weightArrays = new ArrayList<>();

  @Option(
      names = "--constraints",
      paramLabel = "N",
      description =
          "Hold only the first N of several weights to the tolerance. Default: all; for evaluate, 1.")
  @Nullable Integer constraints;

  @Option(names = "--picture", paramLabel = "FILE.png", description = "Draw the parts.")
  @Nullable Path picture;

  @Option(
      names = "--vtu",
      paramLabel = "FILE",
      description = "Write the mesh or the points with a part field, for ParaView.")
  @Nullable Path vtu;

  @Override
  InputFiles applyTo(InputFiles files) {
    return super.applyTo(files).withWeightArrays(weightArrays.toArray(String[]::new));
  }

  /** Returns the files that describe the objects. */
  List<Path> sources() {
    return given(input, coordinates, weights);
  }

  /** Returns the files that show the parts. */
  List<Path> views() {
    return given(picture, vtu);
  }

  /** Checks the options, runs the work on each rank, prints its report and returns the status. */
  int run(RankOptions ranks, List<Path> otherFiles, Balancing work)
      throws JobException, LaunchException, IOException, InterruptedException {
    require(
        tolerance >= 1 && Double.isFinite(tolerance),
        "--tolerance must be at least 1 (1.03 allows 3% over the mean), not " + tolerance);
    require(
        constraints == null || (constraints >= 1 && constraints <= Job.MOST_CONSTRAINTS),
        "--constraints must be from 1 to " + Job.MOST_CONSTRAINTS + ", not " + constraints);
    require(
        weights == null || weightArrays.isEmpty(),
        "give --weights or --weight-array, but not both");
    require(
        picture == null || picture.toString().toLowerCase(Locale.ROOT).endsWith(".png"),
        "--picture writes a PNG, so its file must end in .png, unlike " + picture);
    require(
        targets == null
            || (Arrays.stream(targets).allMatch(size -> size >= 0 && Double.isFinite(size))
                && Arrays.stream(targets).sum() > 0),
        "--targets must be finite and not negative, and not all 0");
    return run(
        ranks,
        Stream.of(sources(), views(), otherFiles).flatMap(List::stream),
        (comm, progress) -> work.run(new Job(comm, this, progress)));
  }

  void requireFit(Parts asked) {
    int parts = asked.count();
    require(parts >= 1, "-k must be at least 1, not " + parts);
    int sizes = targets == null ? parts : targets.length;
    require(sizes == parts, "--targets has " + sizes + " sizes, but -k is " + parts);
  }
}
