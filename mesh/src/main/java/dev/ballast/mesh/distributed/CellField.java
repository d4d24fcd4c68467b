package dev.ballast.mesh.distributed;

/** The same number of values on each cell. */
public final class CellField extends FixedField {
  CellField(FieldSet set, String name, int width) {
    super(set, name, /* onNodes= */ false, width);
  }
}
