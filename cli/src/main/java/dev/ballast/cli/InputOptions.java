package dev.ballast.cli;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.Progress;
import dev.ballast.cli.io.Report;
import dev.ballast.cli.io.RootFiles;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.io.Elements;
import dev.ballast.mesh.io.Format;
import dev.ballast.mesh.io.InputFiles;
import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * The arguments of every command that reads an input and reports on it. Every rank has the same.
 */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
class InputOptions {
  /** What each rank of such a command does. */
  interface Work {
    /** Collective: bad input throws on every rank. */
    Report run(Communicator comm, Progress progress) throws JobException;
  }

  /** The library's adjacencies, by the names that the option gives them. */
  enum AdjacencyName {
    AUTO(Adjacency.FACE),
    /** The library's name for it, and that of {@code --ghost-adjacency}. */
    FACE(Adjacency.FACE),
    CONFORMING(Adjacency.CONFORMING),
    NODE(Adjacency.NODE);

    final Adjacency inLibrary;

    AdjacencyName(Adjacency inLibrary) {
      this.inLibrary = inLibrary;
    }
  }

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "INPUT",
      description =
          "A mesh (.msh, .vtk, .vtu, .pvtu, .exo, .mesh), graph (.graph, .chaco), hypergraph (.hgr), matrix (.mtx) or list of points (.xyz, .csv), plain or gzipped (.gz).")
  Path input;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      converter = FormatName.class,
      description =
          "INPUT's format: gmsh, vtk, exodus, metis, chaco, metis-mesh, hmetis, matrix-market, xyz or csv. Default: by its first bytes or its extension.")
  @Nullable Format format;

  @Option(
      names = "--tag-array",
      paramLabel = "NAME",
      description =
          "The cell array of a VTK file that holds the tags. Default: one with a usual name, such as material.")
  @Nullable String tagArray;

  @Option(
      names = "--elements",
      paramLabel = "highest|all",
      description =
          "Which of a mesh's elements to take: those of the highest dimension, the default, or shells and beams too.")
  Elements elements = Elements.HIGHEST;

  @Option(
      names = "--adjacency",
      paramLabel = "RULE",
      description =
          "Which elements are neighbours. auto, the default: those that meet at a face, even a periodic or a hanging one. conforming: only those with the same face. node: any that share a node.")
  AdjacencyName adjacency = AdjacencyName.AUTO;

  @Option(names = "--json", description = "Print the report as one JSON object.")
  boolean json;

  /** Returns a reader of the input. */
  InputFiles applyTo(InputFiles files) {
    InputFiles chosen = files.withElements(elements).withAdjacency(adjacency.inLibrary);
    chosen = format == null ? chosen : chosen.withFormat(format);
    return tagArray == null ? chosen : chosen.withTagArray(tagArray);
  }

  /** Returns the file that was named, or else the input's name with a suffix, in this folder. */
  Path outputOr(@Nullable Path named, String suffix) {
    return named != null ? named : Path.of(input.getFileName() + suffix);
  }

  static List<Path> given(@Nullable Path... files) {
    return Stream.of(files).filter(Objects::nonNull).toList();
  }

  /** Runs the work on each rank, prints its report and returns the status. */
  int run(RankOptions ranks, Stream<Path> files, Work work)
      throws JobException, LaunchException, IOException, InterruptedException {
    files.forEach(file -> requireReachable(ranks, file));
    return ranks.run(
        comm -> {
          boolean root = comm.rank() == RootFiles.ROOT;
          Report report;
          try (Progress progress = root ? Progress.onStandardError() : Progress.silent()) {
            report = work.run(comm, progress);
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
