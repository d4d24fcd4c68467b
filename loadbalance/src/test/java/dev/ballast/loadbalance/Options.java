package dev.ballast.loadbalance;

import dev.ballast.transport.Communicator;
import java.util.Arrays;
import java.util.Random;

/** A balancer's options, for any communicator. Without target sizes, the parts are equal. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Options(Method method, int parts, double[] targetSizes, double tolerance, long seed) {
  static Options of(Method method, int parts) {
    return new Options(method, parts, null, 1.03, 0);
  }

  static Options sized(Method method, double... targetSizes) {
    return new Options(method, targetSizes.length, targetSizes, 1.03, 0);
  }

  /** Equal parts, or as often sizes from 0 to 3. */
  static Options random(Method method, int parts, Random random) {
    double[] sizes = random.ints(parts, 0, 4).asDoubleStream().toArray();
    sizes[random.nextInt(parts)] = 2;
    return random.nextBoolean() ? of(method, parts) : sized(method, sizes);
  }

  Options withTolerance(double newTolerance) {
    return new Options(method, parts, targetSizes, newTolerance, seed);
  }

  Options withSeed(long newSeed) {
    return new Options(method, parts, targetSizes, tolerance, newSeed);
  }

  /** Returns the fraction of the weight that a part should get. */
  double share(int part) {
    return targetSizes == null ? 1.0 / parts : targetSizes[part] / Arrays.stream(targetSizes).sum();
  }

  Balancer build(Communicator comm) {
    return builder(comm).build();
  }

  Balancer.Builder builder(Communicator comm) {
    Balancer.Builder builder =
        Balancer.builder(comm).method(method).tolerance(tolerance).seed(seed);
    return targetSizes == null ? builder.parts(parts) : builder.targetSizes(targetSizes);
  }
}
