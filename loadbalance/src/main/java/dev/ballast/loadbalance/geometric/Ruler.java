package dev.ballast.loadbalance.geometric;

import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;

/** Gives any point of space the keys that a method's cuts were made on. */
sealed interface Ruler permits Planes, Curve {
  int dimensions();

  /** Returns the key at each cut of the point that starts at {@code coordinates[at]}. */
  IntToLongFunction keys(double[] coordinates, int at);

  /** Names, perhaps more than once, every leaf that a closed box with finite corners meets. */
  void meet(CutTree tree, double[] low, double[] high, IntConsumer leaves);
}
