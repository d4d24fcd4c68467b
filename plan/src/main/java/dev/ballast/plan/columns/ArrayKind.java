package dev.ballast.plan.columns;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import dev.ballast.transport.memory.Copier;
import dev.ballast.transport.memory.View;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * What generic code needs to know of a type of primitive array.
 *
 * @param <A> the array's type
 */
@Internal
public record ArrayKind<A>(String name, IntFunction<A> maker, Function<A, Region> region) {
  public static final ArrayKind<byte[]> BYTES = new ArrayKind<>("byte", byte[]::new, Region::of);
  public static final ArrayKind<int[]> INTS = new ArrayKind<>("int", int[]::new, Region::of);
  public static final ArrayKind<long[]> LONGS = new ArrayKind<>("long", long[]::new, Region::of);
  public static final ArrayKind<float[]> FLOATS =
      new ArrayKind<>("float", float[]::new, Region::of);
  public static final ArrayKind<double[]> DOUBLES =
      new ArrayKind<>("double", double[]::new, Region::of);

  public int length(A array) {
    return (int) region.apply(array).length();
  }

  public A allocate(long length) {
    return maker.apply(Rows.arrayLength(length));
  }

  /** Returns a new array of the listed items, each of {@code width} values. */
  public A select(A values, int[] items, int width) {
    A selected = allocate((long) items.length * width);
    if (width > 0) {
      new Copier()
          .copy((View) region.apply(values).indexed(items, width), (View) region.apply(selected));
    }
    return selected;
  }

  /** Returns a new array of the values of several, one after another. */
  public A concat(List<A> arrays) {
    A all = allocate(arrays.stream().mapToLong(this::length).sum());
    int filled = 0;
    for (A array : arrays) {
      System.arraycopy(array, 0, all, filled, length(array));
      filled += length(array);
    }
    return all;
  }

  /** Collective: returns a new array of the values that arrive. */
  public A forward(Group group, CommPlan plan, A values, int width) {
    A arrived = group.agree(() -> allocate(plan.receiveSize() * width));
    plan.doForward(region.apply(values), width, region.apply(arrived));
    return arrived;
  }

  /** Collective: returns a new array of the replies to the plan's items. */
  public A reverse(Group group, CommPlan plan, A replies, int width) {
    A returned = group.agree(() -> allocate(plan.sendSize() * width));
    plan.doReverse(region.apply(replies), width, region.apply(returned));
    return returned;
  }
}
