package dev.ballast.cli;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Preset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that only the graph method reads. */
final class GraphOptions {
  @Option(
      names = "--preset",
      paramLabel = "PRESET",
      description =
          "How hard GRAPH tries: FAST, DEFAULT or STRONG. Each cuts less than the last, and takes longer.")
  Preset preset = Preset.DEFAULT;

  @Option(names = "--connected", description = "Have GRAPH keep each part in one piece.")
  boolean connected;

  @Option(
      names = "--cut-cost",
      paramLabel = "COST",
      description =
          "With GRAPH and --previous: the size worth moving to cut one unit of edge weight less.")
  @Nullable Double cutCost;

  /** Sets these options, and leaves the library's default where no cut cost is given. */
  Balancer.Builder applyTo(Balancer.Builder balancer) {
    balancer.preset(preset).connectedParts(connected);
    return cutCost == null ? balancer : balancer.cutCost(cutCost);
  }
}
