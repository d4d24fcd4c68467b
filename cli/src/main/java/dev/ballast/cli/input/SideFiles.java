package dev.ballast.cli.input;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.RootFiles;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.io.InputFiles;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files that give a value for each of an input's objects.
 *
 * @param weights a file or, if there is none of that name, {@code nonzeros} or a list of {@link
 *     TagWeights}
 * @param prefersNonzeros whether a matrix is weighed by those, unless weights are given
 * @param partLimit what the numbers in {@code parts} must be below
 * @param fixedLimit what those in {@code fixed} must be below
 */
public record SideFiles(
    @Nullable Path weights,
    boolean prefersNonzeros,
    @Nullable Path parts,
    int partLimit,
    @Nullable Path groups,
    @Nullable Path fixed,
    int fixedLimit) {
  public static final SideFiles NONE = new SideFiles(null, false, null, 0, null, null, 0);

  /** What the files hold, for a rank's objects. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Values(
      List<double[]> weights,
      int @Nullable [] parts,
      long @Nullable [] groups,
      int @Nullable [] fixed) {}

  /** Collective: returns the values of this rank's objects. */
  public Values read(Communicator comm, InputFiles files, Input input)
      throws IOException, JobException {
    int count = input.size();
    double[] nonzeros = input.nonzeros();
    return new Values(
        weights != null
            ? weigh(comm, files, weights, input)
            : prefersNonzeros && nonzeros != null ? List.of(nonzeros) : List.of(),
        parts == null ? null : files.readParts(parts, count, partLimit),
        groups == null ? null : files.readGroups(groups, count),
        fixed == null ? null : files.readFixedParts(fixed, count, fixedLimit));
  }

  /** Only the root need see the file. */
  private static List<double[]> weigh(
      Communicator comm, InputFiles files, Path weights, Input input)
      throws IOException, JobException {
    boolean exists =
        comm.allReduce(
                comm.rank() == RootFiles.ROOT && Files.exists(weights) ? 1 : 0, Reduction.MAX)
            > 0;
    if (!exists && weights.toString().equalsIgnoreCase("nonzeros")) {
      double[] nonzeros = input.nonzeros();
      if (nonzeros == null) {
        throw JobException.badInput(
            "--weights nonzeros: there is no such file, and the input is not a Matrix Market file");
      }
      return List.of(nonzeros);
    }
    if (!exists && input.dataset() instanceof Mesh && weights.toString().matches("[^./=]+")) {
      throw JobException.badInput(
          "cannot read %s: no such file; for a cell array of a VTK file, use --weight-array"
              .formatted(weights));
    }
    return exists || !TagWeights.isList(weights.toString())
        ? files.readWeights(weights, input.size())
        : List.of(TagWeights.of(comm, weights.toString(), input.dataset()));
  }
}
