package dev.ballast.loadbalance.migration;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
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

  long length(A array) {
    return region.apply(array).length();
  }

  /** Collective: returns a new array of the values that arrive. */
  public A forward(Group group, CommPlan plan, A values, int width) {
    long length = plan.receiveSize() * width;
    A arrived =
        group.agree(
            () -> {
              if (length > Integer.MAX_VALUE) {
                throw new IllegalArgumentException(
                    length + " values of one field would arrive, more than an array holds");
              }
              return maker.apply((int) length);
            });
    plan.doForward(region.apply(values), width, region.apply(arrived));
    return arrived;
  }
}
