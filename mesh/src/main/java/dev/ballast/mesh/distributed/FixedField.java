package dev.ballast.mesh.distributed;

import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Column;
import dev.ballast.plan.columns.FixedWidth;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;

/** A field with {@link #width} values for each index, from {@code values()[index * width]}. */
public abstract sealed class FixedField extends MeshField permits CellField, NodeField {
  private double[] values = {};
  private Region shared = Region.of(values);
  private Region ghosts = shared;

  FixedField(FieldSet set, String name, boolean onNodes, int width) {
    super(set, name, onNodes, width);
  }

  @Override
  public final double[] values() {
    return values;
  }

  @Override
  public final void updateGhosts() {
    entities().halo.exchange.update(shared, width(), ghosts);
  }

  @Override
  public final Request postUpdateGhosts() {
    return set.track(entities().halo.exchange.postUpdate(shared, width(), ghosts));
  }

  /**
   * On every rank: combines the ghosts' values into their owners', and waits. The ghosts do not
   * change. A sum repeats from run to run, but its last bits follow the distribution.
   */
  public final void accumulate(Reduction reduction) {
    postAccumulate(reduction).await();
  }

  /** On every rank: starts to {@link #accumulate}. */
  public final Request postAccumulate(Reduction reduction) {
    return set.track(entities().halo.exchange.postAccumulate(ghosts, width(), reduction, shared));
  }

  @Override
  final int start(int index) {
    return index * width();
  }

  @Override
  final Column<double[]> column() {
    return new FixedWidth<>(ArrayKind.DOUBLES, values, width());
  }

  @Override
  final void adopt(Column<double[]> column) {
    values = column.values();
    shared = entities().halo.shared(Region.of(values), width());
    ghosts = entities().halo.ghosts(Region.of(values), width());
  }
}
