package dev.ballast.cli.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.Shape;
import dev.ballast.transport.Ranks;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Two ranks are meant to swap their one element each. */
class ArrivalCheckTest {
  @Test
  void acceptsTheSwap() {
    assertThatCode(() -> verify(lines(1, 1), lines(1, 0))).doesNotThrowAnyException();
  }

  @Test
  void namesEachKindOfFault() {
    assertThatThrownBy(() -> verify(lines(1), lines(1, 0))).hasMessageContaining("1 never arrived");
    assertThatThrownBy(() -> verify(lines(1, 1, 1), lines(1, 0))).hasMessageContaining("twice");
    assertThatThrownBy(() -> verify(lines(1, 0, 1), lines(1)))
        .hasMessageContaining("rank 0, not 1");
    assertThatThrownBy(() -> verify(lines(2, 1), lines(1, 0))).hasMessageContaining("changed");
    assertThatThrownBy(() -> verify(lines(1, 1, 5), lines(1, 0)))
        .hasMessageContaining("never sent");
  }

  @Test
  void aChangeToAnyOfAVertexsDataChangesItsFingerprint() {
    assertThat(IntStream.range(-1, 5).mapToLong(ArrivalCheckTest::fingerprintChangedAt))
        .doesNotHaveDuplicates();
  }

  private static long fingerprintChangedAt(int changed) {
    int[] data = IntStream.range(0, 5).map(at -> at == changed ? 1 : 0).toArray();
    ObjectSet vertex =
        ObjectSet.builder(new long[1])
            .addWeights(new double[] {data[0]})
            .coordinates(2, new double[] {1, data[1]})
            .migrationSizes(new int[] {data[2]})
            .neighbours(new int[] {0, 1}, new long[] {data[3]})
            .edgeWeights(new double[] {data[4]})
            .build();
    return new ObjectInput(vertex).fingerprints()[0];
  }

  private static void verify(Input atRank0, Input atRank1) {
    Ranks.run(
        2,
        comm ->
            ArrivalCheck.verify(
                comm,
                lines(1, comm.rank()),
                new int[] {1 - comm.rank()},
                comm.rank() == 0 ? atRank0 : atRank1));
  }

  private static Input lines(double length, long... ids) {
    Mesh.Builder mesh = Mesh.builder().addNode(1, 0, 0, 0).addNode(2, length, 0, 0);
    for (long id : ids) {
      mesh.addElement(id, Shape.LINE, 1, 2);
    }
    return new MeshInput(mesh.build(), Adjacency.FACE);
  }
}
