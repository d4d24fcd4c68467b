package dev.ballast.mesh.input;

import dev.ballast.transport.Internal;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;

/**
 * Takes the values of an array as they are read, whatever their type in the file. It refuses one by
 * an {@link IllegalArgumentException}, to which the reader adds the place.
 */
@Internal
public interface NumberSink {
  void addWhole(long value);

  void addReal(double value);

  static NumberSink ofReals(DoubleConsumer reals) {
    return new NumberSink() {
      @Override
      public void addWhole(long value) {
        reals.accept((double) value);
      }

      @Override
      public void addReal(double value) {
        reals.accept(value);
      }
    };
  }

  /** Refuses a fraction, as a value of so many things. */
  static NumberSink ofWholes(String things, LongConsumer wholes) {
    return new NumberSink() {
      @Override
      public void addWhole(long value) {
        wholes.accept(value);
      }

      @Override
      public void addReal(double value) {
        if (value != (double) (long) value) {
          throw new IllegalArgumentException(
              "the " + things + " must be whole numbers, unlike " + value);
        }
        wholes.accept((long) value);
      }
    };
  }
}
