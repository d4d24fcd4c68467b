package dev.ballast.loadbalance.multilevel.model;

import dev.ballast.transport.Internal;

/** The parts of this rank's vertices, and the score of the whole partition. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@Internal
public record Solution(int[] parts, Score score) {}
