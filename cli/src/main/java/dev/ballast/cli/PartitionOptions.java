package dev.ballast.cli;

import dev.ballast.loadbalance.Method;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a partitioning job is asked to do. Every rank has the same. */
record PartitionOptions(
    Path input,
    @Nullable Path weights,
    Path output,
    @Nullable Path trace,
    int parts,
    Method method,
    double tolerance) {

  List<Path> inputs() {
    return weights == null ? List.of(input) : List.of(input, weights);
  }
}
