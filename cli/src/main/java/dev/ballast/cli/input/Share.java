package dev.ballast.cli.input;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.OutputFile;
import dev.ballast.cli.io.RootFiles;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Quality;
import dev.ballast.loadbalance.Workload;
import dev.ballast.plan.CommPlan;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rank's run of an input's objects, with the values that other files give them. */
public final class Share implements AutoCloseable {
  private final Input input;
  private final SideFiles.Values given;
  private final CommPlan fromRoot;

  /** Collective: spreads what the root has read. */
  public Share(Communicator comm, Input whole, SideFiles.Values values) {
    fromRoot = whole.spreadPlan(comm);
    input = whole.migrate(comm, fromRoot);
    given = values.movedBy(comm, fromRoot);
  }

  public Input input() {
    return input;
  }

  public int @Nullable [] givenParts() {
    return given.parts();
  }

  /**
   * Returns the columns of the weights file, and then the input's weights that those do not
   * replace.
   */
  public List<double[]> weights() {
    return Stream.concat(
            given.weights().stream(), input.weights().stream().skip(given.weights().size()))
        .toList();
  }

  /** Collective: the workload has so many of the first {@link #weights}. */
  public Workload workload(
      Communicator comm, TimerRegistry timers, int constraints, boolean netsWanted) {
    Workload.Builder work = input.describe(comm, timers, netsWanted);
    List<double[]> weights = weights();
    if (!weights.isEmpty()) {
      work.weights(weights.get(0));
      weights.subList(1, constraints).forEach(work::addWeights);
    }
    if (given.groups() != null) {
      work.groups(given.groups());
    }
    if (given.fixed() != null) {
      work.fixedParts(given.fixed());
    }
    return work.build();
  }

  /**
   * Collective: returns the parts' imbalance in each weight after the first, taking those of the
   * workload from its quality.
   */
  public List<Double> otherImbalances(Balancer balancer, int[] parts, Quality quality) {
    double[] known = quality.imbalances();
    return Stream.concat(
            Arrays.stream(known).boxed().skip(1),
            weights().stream()
                .skip(known.length)
                .map(weights -> imbalance(balancer, parts, weights)))
        .toList();
  }

  /** Collective: returns the parts' imbalance in one weight. */
  public double imbalance(Balancer balancer, int[] parts, double[] weights) {
    return balancer
        .evaluate(Workload.builder(input.ids()).weights(weights).build(), parts)
        .imbalance();
  }

  /** Collective: writes a number for each object, one a line, in file order. */
  public void write(RootFiles files, Path file, int[] values) throws JobException {
    int[] all = gather(values);
    files.write(new OutputFile(file), out -> writeOneALine(all, out));
  }

  private static void writeOneALine(int[] values, OutputStream out) throws IOException {
    byte[] line = new byte[16];
    for (int value : values) {
      int length = NumberOutput.outputInt(value, line, 0);
      line[length] = '\n';
      out.write(line, 0, length + 1);
    }
  }

  /** Collective: returns all ranks' parts in file order on the root, and none elsewhere. */
  public int[] gather(int[] parts) {
    int[] inFileOrder = new int[fromRoot.itemCount()];
    fromRoot.doReverse(parts, 1, inFileOrder);
    return inFileOrder;
  }

  @Override
  public void close() {
    fromRoot.close();
  }
}
