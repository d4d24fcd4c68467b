package dev.ballast.cli.input;

import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.plan.CommPlan;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Objects whose file lists their data outright, such as a graph's vertices. */
public record ObjectInput(ObjectSet objects) implements Input {
  private static final Pattern IDS = Pattern.compile("\\bid (\\d+)|\\bids (\\d+) and (\\d+)");

  /** Rewrites the ids in a balancer's warning as a graph's file numbers its vertices, from 1. */
  public static String withVertexNumbers(String warning) {
    return IDS.matcher(warning)
        .replaceAll(
            ids ->
                ids.group(1) != null
                    ? "vertex " + number(ids.group(1))
                    : "vertices " + number(ids.group(2)) + " and " + number(ids.group(3)));
  }

  private static long number(String id) {
    return Long.parseLong(id) + 1;
  }

  @Override
  public Dataset dataset() {
    return objects;
  }

  @Override
  public int size() {
    return objects.size();
  }

  @Override
  public long[] ids() {
    return objects.ids();
  }

  @Override
  public List<double[]> weights() {
    return objects.weights();
  }

  @Override
  public boolean hasCoordinates() {
    return objects.coordinates() != null;
  }

  @Override
  public boolean hasNeighbours() {
    return objects.neighbours() != null;
  }

  @Override
  public boolean hasNets() {
    return objects.nets() != null;
  }

  @Override
  public double @Nullable [] nonzeros() {
    return objects.nonzeros();
  }

  @Override
  public Input migrate(Communicator comm, CommPlan plan) {
    return new ObjectInput(objects.migrate(comm, plan));
  }

  @Override
  public Workload.Builder describe(Communicator comm, TimerRegistry timers, boolean netsWanted) {
    return objects.workload();
  }

  @Override
  public long[] fingerprints() {
    long[] prints = new long[size()];
    for (double[] weights : objects.weights()) {
      mixIn(prints, weights, 1);
    }
    if (objects.coordinates() != null) {
      mixIn(prints, objects.coordinates(), objects.dimensions());
    }
    int[] sizes = objects.migrationSizes();
    if (sizes != null) {
      Arrays.setAll(prints, object -> Input.mix(prints[object], sizes[object]));
    }
    if (objects.offsets() != null && objects.neighbours() != null) {
      mixInRows(prints, objects.offsets(), objects.neighbours(), objects.edgeWeights());
    }
    if (objects.netOffsets() != null && objects.nets() != null) {
      mixInRows(prints, objects.netOffsets(), objects.nets(), objects.netWeights());
    }
    if (objects.nonzeros() != null) {
      mixIn(prints, objects.nonzeros(), 1);
    }
    return prints;
  }

  private static void mixIn(long[] prints, double[] values, int width) {
    for (int at = 0; at < values.length; at++) {
      prints[at / width] = Input.mixBits(prints[at / width], values[at]);
    }
  }

  private static void mixInRows(
      long[] prints, int[] offsets, long[] ids, double @Nullable [] weights) {
    for (int object = 0; object < prints.length; object++) {
      long print = Input.mix(prints[object], offsets[object + 1] - offsets[object]);
      for (int at = offsets[object]; at < offsets[object + 1]; at++) {
        print = Input.mix(print, ids[at]);
        print = weights == null ? print : Input.mixBits(print, weights[at]);
      }
      prints[object] = print;
    }
  }
}
