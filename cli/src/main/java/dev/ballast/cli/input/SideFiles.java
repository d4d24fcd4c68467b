package dev.ballast.cli.input;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.RootFiles;
import dev.ballast.mesh.io.MeshFiles;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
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
      int @Nullable [] fixed) {
    /** Collective. */
    Values movedBy(Communicator comm, CommPlan plan) {
      List<double[]> columns = new ArrayList<>();
      for (long column = 0, count = comm.allReduce(weights.size(), Reduction.MAX);
          column < count;
          column++) {
        columns.add(
            Objects.requireNonNull(
                move(
                    plan,
                    weights.isEmpty() ? new double[0] : weights.get((int) column),
                    double[]::new,
                    Region::of)));
      }
      return new Values(
          columns,
          move(plan, parts, int[]::new, Region::of),
          move(plan, groups, long[]::new, Region::of),
          move(plan, fixed, int[]::new, Region::of));
    }

    private static <A> @Nullable A move(
        CommPlan plan, @Nullable A all, IntFunction<A> maker, Function<A, Region> region) {
      if (all == null) {
        return null;
      }
      A mine = maker.apply(plan.receiveCount());
      plan.doForward(region.apply(all), 1, region.apply(mine));
      return mine;
    }
  }

  /** Collective: returns all the values on the root, and empty arrays on the other ranks. */
  public Values read(RootFiles files, Input whole, Consumer<String> warnings) throws JobException {
    int count = whole.size();
    double[] nonzeros = whole.nonzeros();
    return new Values(
        Objects.requireNonNullElse(
            read(files, weights, file -> weigh(file, whole, warnings), List.<double[]>of()),
            prefersNonzeros && nonzeros != null ? List.of(nonzeros) : List.of()),
        read(files, parts, file -> MeshFiles.readParts(file, count, partLimit), new int[0]),
        read(files, groups, file -> MeshFiles.readGroups(file, count), new long[0]),
        read(files, fixed, file -> MeshFiles.readFixedParts(file, count, fixedLimit), new int[0]));
  }

  private interface Reader<A> {
    A read(Path file) throws IOException, JobException;
  }

  private static <A> @Nullable A read(
      RootFiles files, @Nullable Path file, Reader<A> reader, A elsewhere) throws JobException {
    return file == null ? null : files.read(file, () -> reader.read(file), elsewhere);
  }

  private static List<double[]> weigh(Path weights, Input whole, Consumer<String> warnings)
      throws IOException, JobException {
    if (weights.toString().equalsIgnoreCase("nonzeros") && !Files.exists(weights)) {
      double[] nonzeros = whole.nonzeros();
      if (nonzeros == null) {
        throw JobException.badInput(
            "--weights nonzeros: there is no such file, and the input is not a Matrix Market file");
      }
      return List.of(nonzeros);
    }
    return Files.exists(weights) || !TagWeights.isList(weights.toString())
        ? MeshFiles.readWeightColumns(weights, whole.size(), warnings)
        : List.of(TagWeights.of(weights.toString(), whole.dataset()));
  }
}
