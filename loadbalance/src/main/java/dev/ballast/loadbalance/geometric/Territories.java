package dev.ballast.loadbalance.geometric;

import dev.ballast.transport.Internal;
import java.util.function.IntConsumer;

/** How a geometric method has divided all of space among the leaves. The same on every rank. */
@Internal
public final class Territories {
  private final Ruler ruler;
  private final CutTree tree;

  Territories(Ruler ruler, CutTree tree) {
    this.ruler = ruler;
    this.tree = tree;
  }

  Ruler ruler() {
    return ruler;
  }

  public int dimensions() {
    return ruler.dimensions();
  }

  public int leaves() {
    return tree.leaves();
  }

  /**
   * Returns the leaf of the point that starts at {@code coordinates[at]}. Every cut passes through
   * an object, and a point on it goes where that object went.
   */
  public int leafOf(double[] coordinates, int at) {
    return tree.leafOf(ruler.keys(coordinates, at), Cut::takesPivot);
  }

  /** As {@link #leafOf(double[], int)}, for an object: its id decides ties. */
  public int leafOf(double[] coordinates, int at, long id) {
    return tree.leafOf(ruler.keys(coordinates, at), cut -> cut.takesTie(id));
  }

  /** Names, perhaps more than once, every leaf that a closed box with finite corners meets. */
  public void meet(double[] low, double[] high, IntConsumer leaves) {
    ruler.meet(tree, low, high, leaves);
  }
}
