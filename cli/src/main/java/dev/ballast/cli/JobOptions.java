package dev.ballast.cli;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.Progress;
import dev.ballast.cli.io.Report;
import dev.ballast.cli.io.RootFiles;
import dev.ballast.cli.launch.LaunchException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments that {@code partition} and {@code evaluate} share. Every rank has the same. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class JobOptions {
  /** What each rank of either command does. */
  interface Work {
    /** Collective: bad input throws on every rank. */
    Report run(Job job) throws JobException;
  }

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "INPUT",
      description =
          "A mesh (.msh, .mesh), graph (.graph, .chaco), matrix (.mtx) or list of points"
              + " (.xyz, .csv), plain or gzipped (.gz).")
  Path input;

  @Option(
      names = "--tolerance",
      paramLabel = "RATIO",
      description = "The heaviest part allowed, over the mean. Default: ${DEFAULT-VALUE}.")
  double tolerance = 1.03;

  @Option(
      names = "--coordinates",
      paramLabel = "FILE",
      description = "A position for each of a graph's vertices: one to three numbers a line.")
  @Nullable Path coordinates;

  @Option(
      names = "--weights",
      paramLabel = "FILE",
      description = "A weight for each object, one a line. Default: the input's, or all 1.")
  @Nullable Path weights;

  @Option(names = "--picture", paramLabel = "FILE.png", description = "Draw the parts.")
  @Nullable Path picture;

  @Option(
      names = "--vtu",
      paramLabel = "FILE",
      description = "Write the mesh or the points with a part field, for ParaView.")
  @Nullable Path vtu;

  @Option(names = "--json", description = "Print the report as one JSON object.")
  boolean json;

  /** Returns the files that describe the objects. */
  List<Path> sources() {
    return given(input, coordinates, weights);
  }

  /** Returns the files that show the parts. */
  List<Path> views() {
    return given(picture, vtu);
  }

  static List<Path> given(@Nullable Path... files) {
    return Stream.of(files).filter(Objects::nonNull).toList();
  }

  /** Checks the options, runs the work on each rank, prints its report and returns the status. */
  int run(RankOptions ranks, List<Path> otherFiles, Work work)
      throws JobException, LaunchException, IOException, InterruptedException {
    require(
        tolerance >= 1 && Double.isFinite(tolerance),
        "--tolerance must be at least 1 (1.03 allows 3% over the mean), not " + tolerance);
    require(
        picture == null || picture.toString().toLowerCase(Locale.ROOT).endsWith(".png"),
        "--picture writes a PNG, so its file must end in .png, unlike " + picture);
    Stream.of(sources(), views(), otherFiles)
        .flatMap(List::stream)
        .forEach(file -> requireReachable(ranks, file));
    return ranks.run(
        comm -> {
          boolean root = comm.rank() == RootFiles.ROOT;
          Report report;
          try (Progress progress = root ? Progress.onStandardError() : Progress.silent()) {
            report = work.run(new Job(comm, this, progress));
          }
          if (root) {
            print(report);
          }
        });
  }

  void require(boolean condition, String message) {
    if (!condition) {
      throw new ParameterException(spec.commandLine(), message);
    }
  }

  /** In another process, the same descriptor would be some other file, such as the JVM's own. */
  private void requireReachable(RankOptions ranks, Path file) {
    require(
        ranks.ranksAreThreads()
            || !file.normalize().toString().matches("/(dev|proc/self)/fd/(?![012]$).*"),
        file + " is open in this process only; name a file, or use --transport threads");
  }

  private void print(Report report) throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    out.println(json ? report.toJson() : report.toText());
    out.flush();
    PrintWriter err = spec.commandLine().getErr();
    report.warnings().forEach(warning -> Main.complain(err, "warning: " + warning));
  }
}
