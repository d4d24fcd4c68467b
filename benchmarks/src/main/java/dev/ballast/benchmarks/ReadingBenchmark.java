package dev.ballast.benchmarks;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.DualGraph;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.io.InputFiles;
import dev.ballast.mesh.io.MeshFiles;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** Reads a file, and prints seconds and counts. */
public final class ReadingBenchmark {
  private static final int WARM_UPS = 4;
  private static final int TIMED = 5;

  private ReadingBenchmark() {}

  /**
   * Arguments: {@code RANKS FILE} to read again and again, or {@code dual MESH} to read once on one
   * rank and build the dual graph.
   */
  public static void main(String[] args) {
    Path file = Path.of(args[1]);
    if (args[0].equals("dual")) {
      Ranks.run(1, comm -> buildDual(comm, file));
    } else {
      Ranks.run(Integer.parseInt(args[0]), comm -> read(comm, file));
    }
  }

  private static void buildDual(Communicator comm, Path file) throws IOException {
    long start = System.nanoTime();
    Mesh mesh = MeshFiles.readMesh(file);
    long read = System.nanoTime();
    DualGraph graph = DualGraph.build(comm, mesh);
    long built = System.nanoTime();
    print("elements", read - start, mesh.elementCount());
    print("edges", built - read, graph.neighbours().length / 2);
  }

  private static void read(Communicator comm, Path file) throws IOException {
    long[] nanos = new long[WARM_UPS + TIMED];
    long objects = 0;
    for (int call = 0; call < nanos.length; call++) {
      comm.barrier();
      long start = System.nanoTime();
      Dataset share = InputFiles.on(comm).read(file);
      objects =
          comm.allReduce(
              (long)
                  (share instanceof Mesh mesh ? mesh.elementCount() : ((ObjectSet) share).size()),
              Reduction.SUM);
      nanos[call] = System.nanoTime() - start;
    }
    Arrays.sort(nanos, WARM_UPS, nanos.length);
    if (comm.rank() == 0) {
      print("warm", nanos[WARM_UPS + TIMED / 2], objects);
    }
  }

  private static void print(String name, long nanos, long count) {
    System.out.printf(Locale.ROOT, "%s\t%.3f\t%d%n", name, nanos / 1e9, count);
  }
}
