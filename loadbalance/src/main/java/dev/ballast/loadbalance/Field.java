package dev.ballast.loadbalance;

import dev.ballast.plan.columns.Column;

/**
 * The receipt for data added to {@link Fields}, which claims it from the {@link Arrivals}.
 *
 * @param <T> the array or list that holds the data
 */
public final class Field<T> {
  private final Column<T> column;

  Field(Column<T> column) {
    this.column = column;
  }

  Column<T> column() {
    return column;
  }

  @Override
  public String toString() {
    return column.describe();
  }
}
