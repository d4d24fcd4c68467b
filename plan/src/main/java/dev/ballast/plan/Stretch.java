package dev.ballast.plan;

/** Consecutive rows or elements of a rank's array that travel to or from a peer. */
record Stretch(boolean sending, int peer, long first, long count) {}
