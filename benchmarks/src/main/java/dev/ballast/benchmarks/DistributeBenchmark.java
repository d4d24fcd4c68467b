package dev.ballast.benchmarks;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.distributed.Cells;
import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.mesh.io.MeshFiles;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Distributes a mesh that rank 0 has read, by a given partition, with one ghost layer across faces.
 * It prints what {@code peers/petsc_distribute.c} does, and the time once the JVM is warm. Ranks
 * must be processes on Linux.
 */
public final class DistributeBenchmark {
  private static final int WARM_TURNS = 3;

  private DistributeBenchmark() {}

  /** Arguments: {@code MESH PARTITION}. */
  public static void main(String[] args) {
    Ranks.launch(args, DistributeBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) throws IOException {
    Mesh whole = comm.rank() == 0 ? MeshFiles.readMesh(Path.of(args[0])) : Mesh.empty();
    int[] ranks =
        comm.rank() == 0 ? MeshFiles.readParts(Path.of(args[1]), whole.elementCount()) : new int[0];
    long[] totals = new long[3];
    Runnable distribute =
        () -> {
          Cells cells = DistributedMesh.builder(comm).build(whole, ranks).cells();
          totals[0] = cells.ownedCount();
          totals[1] = (long) cells.count() - cells.ownedCount();
        };
    double cold = Measure.cost(comm, 1, 1, distribute).microseconds();
    totals[2] = peakResidentKibibytes();
    comm.allReduce(Region.of(totals), Reduction.SUM);
    String counts = "cells\t%d\nghosts\t%d\npeak\t%d".formatted(totals[0], totals[1], totals[2]);
    double warm = Measure.cost(comm, WARM_TURNS, 1, distribute).microseconds();
    if (comm.rank() == 0) {
      System.out.printf(Locale.ROOT, "seconds\t%.3f\t%.3f%n%s%n", cold / 1e6, warm / 1e6, counts);
    }
  }

  private static long peakResidentKibibytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
