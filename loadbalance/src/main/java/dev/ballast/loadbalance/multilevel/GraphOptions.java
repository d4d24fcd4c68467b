package dev.ballast.loadbalance.multilevel;

import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.multilevel.model.Effort;

/** A balancer's options, as far as the graph method heeds them. */
public record GraphOptions(
    Targets targets,
    double tolerance,
    long seed,
    Effort effort,
    boolean connectedParts,
    double cutCost) {}
