package dev.ballast.cli;

import dev.ballast.loadbalance.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a partitioning job is asked to do. Every rank has the same. */
record PartitionOptions(
    Path input,
    @Nullable Path weights,
    @Nullable Path previous,
    Path output,
    @Nullable Path trace,
    int parts,
    Method method,
    GraphOptions graph,
    double tolerance,
    long seed) {

  /** Returns the method as users write it. */
  String methodName() {
    return method.name().toLowerCase(Locale.ROOT);
  }

  /** Returns the files that are read. */
  List<Path> inputs() {
    return Stream.of(input, weights, previous).filter(Objects::nonNull).toList();
  }

  /** Returns the files that the output may not replace. It may succeed the previous partition. */
  List<Path> sources() {
    return weights == null ? List.of(input) : List.of(input, weights);
  }
}
