package dev.ballast.benchmarks;

import dev.ballast.mesh.DualGraph;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.io.MeshFiles;
import dev.ballast.transport.Ranks;
import java.nio.file.Path;
import java.util.Locale;

/** Reads a mesh and builds its dual graph, once, on one rank. It prints seconds and counts. */
public final class ReadingBenchmark {
  private ReadingBenchmark() {}

  /** Argument: {@code MESH}. */
  public static void main(String[] args) {
    Ranks.run(
        1,
        comm -> {
          long start = System.nanoTime();
          Mesh mesh = MeshFiles.readMesh(Path.of(args[0]));
          long read = System.nanoTime();
          DualGraph graph = DualGraph.build(comm, mesh);
          long built = System.nanoTime();
          print("elements", read - start, mesh.elementCount());
          print("edges", built - read, graph.neighbours().length / 2);
        });
  }

  private static void print(String name, long nanos, int count) {
    System.out.printf(Locale.ROOT, "%s\t%.3f\t%d%n", name, nanos / 1e9, count);
  }
}
