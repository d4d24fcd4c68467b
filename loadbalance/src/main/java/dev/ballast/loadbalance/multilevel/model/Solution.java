package dev.ballast.loadbalance.multilevel.model;

/** The parts of this rank's vertices, and the score of the whole partition. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Solution(int[] parts, Score score) {}
