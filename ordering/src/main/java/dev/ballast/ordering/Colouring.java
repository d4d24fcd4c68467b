package dev.ballast.ordering;

import dev.ballast.plan.columns.Buckets;
import dev.ballast.transport.Internal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One rank's side of what a {@link Colourer} has found. The objects of one colour are a
 * <em>class</em>.
 */
public final class Colouring {
  private final int[] colours;
  private final long[] sizes;
  private final List<String> warnings;

  Colouring(int[] colours, long[] sizes, List<String> warnings) {
    this.colours = colours;
    this.sizes = sizes;
    this.warnings = warnings;
  }

  /**
   * Returns the colour of each of this rank's objects, from 0, in the workload's order. The caller
   * owns the array.
   */
  public int[] colours() {
    return colours;
  }

  /** Returns the number of colours on all ranks together. */
  public int colourCount() {
    return sizes.length;
  }

  /** Returns a new array with the size of each class, over all ranks. None is empty. */
  public long[] classSizes() {
    return sizes.clone();
  }

  /** Returns a new array of this rank's objects class by class, each ascending. */
  public int[][] classes() {
    Buckets classes = Buckets.byKey(colours, sizes.length);
    return IntStream.range(0, sizes.length)
        .mapToObj(
            colour ->
                Arrays.copyOfRange(classes.values(), classes.start(colour), classes.end(colour)))
        .toArray(int[][]::new);
  }

  /** Returns what had to be mended in the workload, the same on every rank. */
  public List<String> warnings() {
    return warnings;
  }

  /**
   * Not API: it lets a mesh add its ghosts' colours.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings("InvalidBlockTag")
  public Colouring with(int[] otherColours) {
    return new Colouring(otherColours, sizes, warnings);
  }
}
