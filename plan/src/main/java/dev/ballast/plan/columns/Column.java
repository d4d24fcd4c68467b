package dev.ballast.plan.columns;

import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.List;
import java.util.Optional;

/**
 * Some data of each of a rank's objects. Every method that makes a column returns one of its own
 * class, and nothing writes to a column's arrays.
 *
 * @param <T> the array or list that holds the data
 */
@Internal
public sealed interface Column<T> permits FixedWidth, Lists, Encodable {
  T values();

  /** Returns what the ranks must agree on, in words. */
  String describe();

  /** Returns why this is not data for so many objects, if it is not. */
  Optional<String> fault(int objects);

  /** Returns the data of the listed objects, which may repeat. */
  Column<T> select(int[] rows);

  /** Collective: sends each object's data where the plan says, and returns what arrives. */
  Column<T> move(Group group, CommPlan plan);

  /** Collective: throws on every rank if a column has a fault, or the ranks' columns differ. */
  static void check(Group group, List<Column<?>> columns, int objects) {
    String mine = columns.stream().map(Column::describe).toList().toString();
    String first = group.broadcast(0, mine);
    group.check(
        () -> {
          if (!mine.equals(first)) {
            throw new IllegalArgumentException(
                "the fields are " + mine + ", but " + first + " on rank 0");
          }
          for (int field = 0; field < columns.size(); field++) {
            Column<?> column = columns.get(field);
            Optional<String> fault = column.fault(objects);
            if (fault.isPresent()) {
              throw new IllegalArgumentException(
                  "field %d (%s) %s".formatted(field, column.describe(), fault.get()));
            }
          }
        });
  }
}
