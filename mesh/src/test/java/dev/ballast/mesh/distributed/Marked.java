package dev.ballast.mesh.distributed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A field of each kind, whose values follow from the ids. */
final class Marked {
  private final DistributedMesh mesh;
  final CellField onCells;
  final NodeField onNodes;
  final ListField inCells;
  final ListField inNodes;

  /** Collective. */
  Marked(DistributedMesh mesh) {
    this.mesh = mesh;
    onCells = mesh.cellField("on cells", 2);
    onNodes = mesh.nodeField("on nodes", 1);
    inCells = mesh.cellLists("in cells", 3);
    inNodes = mesh.nodeLists("in nodes", 1);
  }

  MeshField[] all() {
    return new MeshField[] {onCells, onNodes, inCells, inNodes};
  }

  Entities entities(MeshField field) {
    return field.equals(onCells) || field.equals(inCells) ? mesh.cells() : mesh.nodes();
  }

  private static int items(MeshField field, long id, int version) {
    return field instanceof ListField ? (int) ((id + version) % 4) : 1;
  }

  private double[] values(MeshField field, int count, int version) {
    return Arrays.stream(entities(field).ids(), 0, count)
        .boxed()
        .flatMapToDouble(
            id ->
                IntStream.range(0, field.width() * items(field, id, version))
                    .mapToDouble(at -> (double) id + version + at / 16.0))
        .toArray();
  }

  private int[] offsets(MeshField field, int count, int version) {
    int[] offsets = new int[count + 1];
    Arrays.setAll(
        offsets,
        at -> at == 0 ? 0 : offsets[at - 1] + items(field, entities(field).ids()[at - 1], version));
    return offsets;
  }

  /** Sets the owners' values, and leaves the ghosts'. */
  void fill(int version) {
    for (MeshField field : all()) {
      int owned = entities(field).ownedCount();
      double[] values = values(field, owned, version);
      if (field instanceof ListField lists) {
        lists.set(offsets(field, owned, version), values);
      } else {
        System.arraycopy(values, 0, field.values(), 0, values.length);
      }
    }
  }

  void check(int version, MeshField... fields) {
    for (MeshField field : fields) {
      int count = entities(field).count();
      assertThat(field.values()).as("%s", field).isEqualTo(values(field, count, version));
      if (field instanceof ListField lists) {
        assertThat(lists.offsets()).isEqualTo(offsets(field, count, version));
      }
    }
  }
}
