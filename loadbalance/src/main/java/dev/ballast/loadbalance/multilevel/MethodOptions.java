package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.input.Targets;
import dev.ballast.transport.Internal;

/** A balancer's options, as far as a method heeds them. */
@Internal
public record MethodOptions(
    Targets targets,
    double tolerance,
    long seed,
    Effort.Rule effort,
    boolean connectedParts,
    double cutCost) {}
