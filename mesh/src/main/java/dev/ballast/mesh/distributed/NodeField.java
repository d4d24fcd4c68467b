package dev.ballast.mesh.distributed;

/** The same number of values on each node. */
public final class NodeField extends FixedField {
  NodeField(FieldSet set, String name, int width) {
    super(set, name, /* onNodes= */ true, width);
  }
}
