package dev.ballast.cli;

import dev.ballast.cli.input.Input;
import dev.ballast.cli.input.Share;
import dev.ballast.cli.io.JobException;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.loadbalance.Partition;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.timers.Timer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the arguments of {@code ballast split}, and runs it. */
@Command(
    name = "split",
    description = "Balances a mesh, and writes each part with its ghosts and exchange lists.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  ballast split examples/meshes/channel.msh.gz -k 8 -o parts",
      "  ballast split wing.msh -k 64 -o parts --ghost-layers 2",
      "  ballast split wing.msh -k 64 -o parts --ghost-adjacency node --weights steel=3"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SplitCommand implements Callable<Integer>, Product {
  enum Across {
    FACE,
    NODE
  }

  @Mixin BalanceOptions balance;

  @Option(
      names = "-o",
      required = true,
      paramLabel = "FOLDER",
      description = "The folder for mesh.pvtu, and for each part's VTU and JSON file.")
  Path folder;

  @Option(
      names = "--ghost-layers",
      paramLabel = "N",
      description =
          "The layers of other parts' cells that each part gets. Default: ${DEFAULT-VALUE}.")
  int layers = 1;

  @Option(
      names = "--ghost-adjacency",
      paramLabel = "face|node",
      description = "What a ghost layer reaches across. Default: face.")
  Across across = Across.FACE;

  @Mixin JobOptions options;
  @Mixin RankOptions ranks;

  @Override
  public Integer call() throws JobException, LaunchException, IOException, InterruptedException {
    balance.check(options);
    options.require(
        options.vtu == null || !isPartFile(options.vtu),
        "--vtu " + options.vtu + " is one of the split's own files");

    options.require(layers >= 0, "--ghost-layers must be at least 0, not " + layers);
    return options.run(
        ranks, balance.filesWith(folder), job -> PartitionJob.run(job, balance, this));
  }

  private boolean isPartFile(Path file) {
    Path parent = file.toAbsolutePath().resolveSibling(".");
    try {
      return String.valueOf(file.getFileName()).matches("mesh\\.pvtu|part-\\d+\\.(vtu|json)")
          && Files.isSameFile(parent.normalize(), folder.toAbsolutePath().normalize());
    } catch (IOException oneIsMissing) {
      return false;
    }
  }

  @Override
  public Path path() {
    return folder;
  }

  @Override
  public void checkOutputs(Job job, List<Path> otherOutputs, List<Path> inputs)
      throws JobException {
    job.files.checkFolder(folder, this::isPartFile, inputs);
    job.files.checkOutputs(otherOutputs, inputs);
  }

  @Override
  public void checkInput(Job job, Input input) throws JobException {
    if (!(input.dataset() instanceof Mesh)) {
      throw JobException.badInput(
          options.input
              + " is not a mesh from Gmsh, VTK or Exodus, and split needs cells with shapes and nodes");
    }
  }

  @Override
  public void write(Job job, Share share, Partition partition) throws JobException {
    try (Timer.Scope scope = job.step("split")) {
      DistributedMesh.builder(job.comm)
          .ghostLayers(layers, across == Across.NODE ? Adjacency.NODE : Adjacency.FACE)
          .adjacency(options.adjacency.inLibrary)
          .warnings(job.warnings::add)
          .split((Mesh) share.input().dataset(), partition.parts(), partition.partCount(), folder);
    } catch (IOException onEveryRank) {
      throw new JobException(ExitCode.SOFTWARE, String.valueOf(onEveryRank.getMessage()));
    }
  }
}
