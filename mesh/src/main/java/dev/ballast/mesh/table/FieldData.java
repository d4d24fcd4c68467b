package dev.ballast.mesh.table;

import dev.ballast.plan.columns.Column;
import dev.ballast.plan.columns.FixedWidth;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;

/**
 * A named field's values: a {@link FixedWidth} or {@link Lists} column, with a row for each cell or
 * node.
 */
@Internal
public record FieldData(String name, boolean onNodes, Column<double[]> column) {
  public boolean isLists() {
    return column instanceof Lists<?>;
  }

  public int width() {
    return column instanceof Lists<?> lists ? lists.width() : ((FixedWidth<?>) column).width();
  }

  public FieldData with(Column<double[]> other) {
    return new FieldData(name, onNodes, other);
  }
}
