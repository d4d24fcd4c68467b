/**
 * Ballast's side of the benchmarks. Each program runs in a JVM of its own and prints tab-separated
 * lines, which {@code benchmarks/run} turns into tables.
 */
@NullMarked
package dev.ballast.benchmarks;

import org.jspecify.annotations.NullMarked;
