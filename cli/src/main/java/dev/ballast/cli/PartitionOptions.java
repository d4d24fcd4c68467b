package dev.ballast.cli;

import dev.ballast.cli.input.Input;
import dev.ballast.loadbalance.Method;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a partitioning job is asked to do, beyond its {@link JobOptions}. Every rank has the same.
 */
record PartitionOptions(
    @Nullable Path previous,
    Path output,
    @Nullable Path trace,
    int parts,
    @Nullable Method chosenMethod,
    GraphOptions graph,
    long seed) {

  /** Returns the chosen method, or else the default for objects with neighbours. */
  Method method() {
    return chosenMethod == null ? Method.GRAPH : chosenMethod;
  }

  /** Returns these options with RCB as the method if none is chosen and there are no neighbours. */
  PartitionOptions suitedTo(Input input) {
    return chosenMethod != null || input.hasNeighbours()
        ? this
        : new PartitionOptions(previous, output, trace, parts, Method.RCB, graph, seed);
  }

  /** Returns the method as users write it. */
  String methodName() {
    return method().name().toLowerCase(Locale.ROOT);
  }

  /** Returns what the report repeats of this. */
  Map<String, Object> facts() {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("output", output);
    facts.put("method", methodName());
    if (method() == Method.GRAPH) {
      facts.put("preset", graph.preset.name().toLowerCase(Locale.ROOT));
    }
    return facts;
  }
}
