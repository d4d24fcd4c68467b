package dev.ballast.examples;

import dev.ballast.plan.WindowExchange;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Region;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * An adaptive line of elements in one global order. Each cycle halves the steep elements, cuts the
 * longer line into equal ranges, and fetches the window of old elements that each range comes from.
 *
 * <p>A field has an array for each variable, with its values at both ends of every element.
 */
public final class WindowMigration {
  private static final int FIRST_ELEMENTS = 20;
  private static final int ENDS = 2;
  private static final int VARIABLES = 3;
  private static final int CYCLES = 4;
  private static final double STEEPEST = 3;

  private WindowMigration() {}

  /** Takes no arguments. */
  public static void main(String[] launcherArgs) {
    Ranks.launch(launcherArgs, (comm, args) -> run(comm));
  }

  private static void run(Communicator comm) {
    Share range = Share.of(FIRST_ELEMENTS, comm);
    double[][] field = initialField(range);
    WindowExchange exchange = WindowExchange.create(comm, range.count(), 0, -1);

    for (int cycle = 0; cycle < CYCLES; cycle++) {
      int[] parents = comm.allGather(refine(field, range.first()));
      Share next = Share.of(parents.length, comm);
      int first = next.count() == 0 ? 0 : parents[next.first()];
      int last = next.count() == 0 ? -1 : parents[next.first() + next.count() - 1];

      double[][] window = new double[VARIABLES][ENDS * (last - first + 1)];
      exchange.setRanges(range.count(), first, last);
      exchange.start(regions(field), ENDS, regions(window));
      exchange.end();

      field = interpolate(window, first, parents, next);
      range = next;
    }

    double[][] line = sequential();
    Checksum checksum = new Checksum();
    for (int variable = 0; variable < VARIABLES; variable++) {
      for (int value = 0; value < ENDS * range.count(); value++) {
        int place = ENDS * range.first() + value;
        checksum.verifyAndAdd(place, field[variable][value], line[variable][place]);
      }
    }
    checksum.print(comm);
  }

  private static double[][] initialField(Share range) {
    double[][] field = new double[VARIABLES][ENDS * range.count()];
    for (int variable = 0; variable < VARIABLES; variable++) {
      for (int value = 0; value < ENDS * range.count(); value++) {
        int x = range.first() + value / ENDS + value % ENDS;
        field[variable][value] = x * (x + variable);
      }
    }
    return field;
  }

  /** Returns each new element's parent: an old element comes twice if variable 0 is steep in it. */
  private static int[] refine(double[][] field, int firstElement) {
    IntStream.Builder parents = IntStream.builder();
    for (int left = 0; left < field[0].length; left += ENDS) {
      parents.add(firstElement + left / ENDS);
      if (Math.abs(field[0][left + 1] - field[0][left]) > STEEPEST) {
        parents.add(firstElement + left / ENDS);
      }
    }
    return parents.build().toArray();
  }

  /** Returns the field on a range of new elements, from a window that holds their parents. */
  private static double[][] interpolate(double[][] window, int first, int[] parents, Share range) {
    double[][] field = new double[VARIABLES][ENDS * range.count()];
    for (int element = 0; element < range.count(); element++) {
      int child = range.first() + element;
      int parent = parents[child];
      boolean leftHalf = child + 1 < parents.length && parents[child + 1] == parent;
      boolean rightHalf = child > 0 && parents[child - 1] == parent;
      for (int variable = 0; variable < VARIABLES; variable++) {
        double left = window[variable][ENDS * (parent - first)];
        double right = window[variable][ENDS * (parent - first) + 1];
        field[variable][ENDS * element] = rightHalf ? (left + right) / 2 : left;
        field[variable][ENDS * element + 1] = leftHalf ? (left + right) / 2 : right;
      }
    }
    return field;
  }

  private static Region[] regions(double[][] field) {
    return Arrays.stream(field).map(Region::of).toArray(Region[]::new);
  }

  private static double[][] sequential() {
    double[][] field = initialField(new Share(0, FIRST_ELEMENTS));
    for (int cycle = 0; cycle < CYCLES; cycle++) {
      int[] parents = refine(field, 0);
      field = interpolate(field, 0, parents, new Share(0, parents.length));
    }
    return field;
  }
}
