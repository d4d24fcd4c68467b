package dev.ballast.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Preset;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.io.InputFiles;
import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** One call of a multilevel method, named {@code PRESET.PARTS.SEED[.METHOD.TOLERANCE]}. */
record GraphJob(String name, Preset preset, int parts, long seed, Method method, double tolerance) {
  static GraphJob named(String name) {
    String[] fields = name.split("\\.", 5);
    return new GraphJob(
        name,
        Preset.valueOf(fields[0].toUpperCase(Locale.ROOT)),
        Integer.parseInt(fields[1]),
        Long.parseLong(fields[2]),
        fields.length > 3 ? Method.valueOf(fields[3].toUpperCase(Locale.ROOT)) : Method.GRAPH,
        fields.length > 4 ? Double.parseDouble(fields[4]) : 1.03);
  }

  /** Collective. */
  Balancer balancer(Communicator comm) {
    return Balancer.builder(comm)
        .method(method)
        .preset(preset)
        .parts(parts)
        .seed(seed)
        .tolerance(tolerance)
        .build();
  }

  /** Collective: returns this rank's run of the vertices of a graph or a hypergraph. */
  static ObjectSet read(Communicator comm, Path file) throws IOException {
    return (ObjectSet) InputFiles.on(comm).read(file);
  }

  /** Collective: returns the graph with a weight for each vertex from a file. */
  static Workload weighed(Communicator comm, ObjectSet graph, Path file) throws IOException {
    return describe(graph)
        .weights(InputFiles.on(comm).readWeights(file, graph.size()).get(0))
        .build();
  }

  static Workload.Builder describe(ObjectSet graph) {
    return Workload.builder(graph.ids())
        .neighbours(requireNonNull(graph.offsets()), requireNonNull(graph.neighbours()));
  }
}
