package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.multilevel.model.Effort;
import dev.ballast.transport.Internal;

/** A balancer's options, as far as the graph method heeds them. */
@Internal
public record GraphOptions(
    Targets targets,
    double tolerance,
    long seed,
    Effort effort,
    boolean connectedParts,
    double cutCost) {}
