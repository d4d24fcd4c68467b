package dev.ballast.cli;

import dev.ballast.cli.input.Share;
import dev.ballast.cli.input.SideFiles;
import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.OutputFile;
import dev.ballast.cli.io.PartitionFindings;
import dev.ballast.cli.io.Progress;
import dev.ballast.cli.io.Report;
import dev.ballast.cli.io.RootFiles;
import dev.ballast.cli.view.Picture;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Quality;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.io.MeshFiles;
import dev.ballast.timers.Timer;
import dev.ballast.transport.Communicator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** One rank's side of the steps that {@code partition} and {@code evaluate} share. */
final class Job extends InputJob {
  /** As many weights as a balancer takes. */
  static final int MOST_CONSTRAINTS = 16;

  final JobOptions options;

  record Score(Quality quality, List<Double> otherImbalances, boolean showsNets) {}

  Job(Communicator comm, JobOptions options, Progress progress) {
    super(comm, options, progress);
    this.options = options;
  }

  Share load(SideFiles sideFiles) throws JobException {
    Share share = load(sideFiles, options.coordinates);
    if (!options.views().isEmpty() && !share.input().hasCoordinates()) {
      throw JobException.badInput(
          "%s has no coordinates, which %s needs; give them with --coordinates"
              .formatted(options.input, options.picture != null ? "--picture" : "--vtu"));
    }
    return share;
  }

  Balancer build(Supplier<Balancer.Builder> settings) throws JobException {
    try {
      Balancer.Builder builder = settings.get().tolerance(options.tolerance);
      return (options.targets == null ? builder : builder.targetSizes(options.targets)).build();
    } catch (IllegalArgumentException refusedOnEveryRank) {
      throw JobException.badInput(withoutRank(refusedOnEveryRank));
    }
  }

  /** Takes how many of the first weights the tolerance holds for, if the user has not said. */
  Workload workload(Share share, int usualConstraints, boolean netsWanted) throws JobException {
    int given = Math.max(1, share.weights().size());
    int constraints =
        options.constraints == null ? Math.min(given, usualConstraints) : options.constraints;
    if (constraints > given) {
      throw JobException.badInput(
          "--constraints is %d, but the objects of %s have %d weight%s"
              .formatted(constraints, options.input, given, given == 1 ? "" : "s"));
    }
    progress.show("find neighbours");
    return onInput(() -> share.workload(timers, constraints, netsWanted));
  }

  /** Measures the parts, and their change from any that the share was given. */
  Score score(Balancer balancer, Share share, Workload work, int[] parts, boolean netsWanted)
      throws JobException {
    int[] given = share.givenParts();
    try (Timer.Scope scope = step("evaluate")) {
      return onInput(
          () -> {
            Quality quality = balancer.evaluate(work, parts, given == null ? parts : given);
            double[] nonzeros = share.input().nonzeros();
            if (nonzeros != null && !balancer.needsNets()) {
              warnOfProduct(
                  quality,
                  options.weights == null && share.weights().isEmpty()
                      ? share.imbalance(balancer, parts, nonzeros)
                      : 0);
            }
            return new Score(
                quality,
                share.otherImbalances(balancer, parts, quality),
                quality.hasNets() || (quality.hasNeighbours() && (netsWanted || nonzeros != null)));
          });
    }
  }

  /**
   * A matrix's graph tells neither what a product computes nor what it sends.
   *
   * @param imbalanceOfNonzeros 0 if the rows have been given weights
   */
  private void warnOfProduct(Quality quality, double imbalanceOfNonzeros) {
    if (imbalanceOfNonzeros > 0
        && (imbalanceOfNonzeros > options.tolerance || !quality.toleranceMet())) {
      warnings.add(
          String.format(
              Locale.ROOT,
              "each row weighs 1, but the parts' nonzeros have an imbalance of %.3f; --weights nonzeros weighs rows by them",
              imbalanceOfNonzeros));
    }
    if (quality.hasNeighbours() && quality.connectivity() != (double) quality.commVolume()) {
      warnings.add(
          String.format(
              Locale.ROOT,
              "the matrix is not symmetric, so the words that a product sends are %.0f, not the comm volume of %d; they are what --method hypergraph makes small",
              quality.connectivity(),
              quality.commVolume()));
    }
  }

  /**
   * Writes whichever of the picture and the VTU file are wanted. For those, the root holds the
   * whole input.
   */
  void show(Share share, int[] parts) throws JobException {
    if (options.views().isEmpty()) {
      return;
    }
    Dataset shown = share.gather(/* nodesInOrder= */ options.vtu != null);
    int[] partsInFileOrder = comm.gather(RootFiles.ROOT, parts);
    if (options.vtu != null) {
      if (options.vtu.toString().matches("(?is).*\\.(vtk|pvtu)")) {
        warnings.add(
            options.vtu
                + " holds one grid as XML, which ParaView opens only if the name ends in .vtu");
      }
      try (Timer.Scope scope = step("vtu")) {
        files.write(
            new OutputFile(options.vtu), out -> MeshFiles.writeVtu(shown, partsInFileOrder, out));
      }
    }
    if (options.picture != null) {
      try (Timer.Scope scope = step("picture")) {
        files.write(
            new OutputFile(options.picture), out -> Picture.write(shown, partsInFileOrder, out));
      }
    }
  }

  /** Returns the report, with the command's own {@code facts} among those of any job. */
  Report report(Map<String, Object> facts, Score score, boolean showsMoves) {
    Map<String, Object> own = new LinkedHashMap<>(facts);
    own.put("picture", options.picture);
    own.put("vtu", options.vtu);
    return new Report(
        facts(own),
        new PartitionFindings(
            options.tolerance,
            score.quality(),
            score.otherImbalances(),
            score.showsNets(),
            showsMoves),
        warnings,
        timers.report());
  }
}
