package dev.ballast.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.plan.ExactSum;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeshExamplesTest {
  @TempDir Path folder;

  /** A bar from x = 0 to 4, of copper below 2, whose other nodes are jittered. */
  private Path bar(int dimension) throws IOException {
    Random random = new Random(dimension);
    StringBuilder nodes = new StringBuilder();
    int count = dimension == 2 ? 25 : 125;
    for (int node = 0; node < count; node++) {
      double x = node % 5 + (node % 5 % 2 == 1 ? random.nextDouble(-0.3, 0.3) : 0);
      nodes.append("%d %s %d %d\n".formatted(node + 1, x, node / 5 % 5, node / 25));
    }
    List<String> elements = new ArrayList<>();
    int[][] paths =
        dimension == 2
            ? new int[][] {{1, 5}, {5, 1}}
            : new int[][] {{1, 5, 25}, {1, 25, 5}, {5, 1, 25}, {25, 1, 5}, {5, 25, 1}, {25, 5, 1}};
    for (int node = 0; node < count; node++) {
      for (int[] path : node % 5 < 4 && node / 5 % 5 < 4 && node / 25 < 4 ? paths : new int[0][]) {
        List<Integer> corners = new ArrayList<>(List.of(node + 1));
        Arrays.stream(path).forEach(step -> corners.add(corners.get(corners.size() - 1) + step));
        elements.add(element(dimension, node % 5 < 2 ? 3 : 4, corners));
        if (node % 5 == 0 && path[dimension - 1] == 1) {
          elements.add(element(dimension - 1, 1, corners.subList(0, dimension)));
        }
        if (node % 5 == 3 && path[0] == 1) {
          elements.add(element(dimension - 1, 2, corners.subList(1, dimension + 1)));
        }
      }
    }
    return Files.writeString(
        folder.resolve("bar.msh"),
        "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$PhysicalNames\n3\n%d 1 \"cold\"\n%1$d 2 \"hot\"\n%d 3 \"copper\"\n$EndPhysicalNames\n"
                .formatted(dimension - 1, dimension)
            + "$Nodes\n%d\n%s$EndNodes\n$Elements\n%d\n%s$EndElements\n"
                .formatted(count, nodes, elements.size(), String.join("", elements)));
  }

  private static String element(int dimension, int group, List<Integer> nodes) {
    return "1 %d 2 %d 1 %s\n"
        .formatted(
            1 << (dimension - 1), group, nodes.stream().map(String::valueOf).collect(joining(" ")));
  }

  private static double[] array(Path vtu, String name) throws IOException {
    Matcher text =
        Pattern.compile("Name=\"" + name + "\"[^>]*>\\s*(\\S+)").matcher(Files.readString(vtu));
    assertThat(text.find()).isTrue();
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getDecoder().decode(text.group(1))).order(ByteOrder.LITTLE_ENDIAN);
    double[] values = new double[(int) bytes.getLong() / Double.BYTES];
    bytes.asDoubleBuffer().get(values);
    return values;
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void poissonFindsTheExactProfileWithTheSameBitsAtAnyRankCount(int dimension) throws Exception {
    String[] args = {bar(dimension).toString(), folder.resolve("u.pvtu").toString()};
    String alone = ExamplesTest.output(Poisson.class, 1, args);
    assertThat(alone).matches("checksum \\p{XDigit}{16}");
    for (int ranks : new int[] {2, 40, 7, 3}) {
      assertThat(ExamplesTest.output(Poisson.class, ranks, args))
          .as("on %d ranks", ranks)
          .isEqualTo(alone);
    }
    for (int rank = 0; rank < 3; rank++) {
      double[] xyz = array(folder.resolve("u-" + rank + ".vtu"), "Points");
      double[] exact =
          IntStream.range(0, xyz.length / 3)
              .mapToDouble(node -> xyz[3 * node])
              .map(x -> (Math.min(x, 2) + 10 * Math.max(x - 2, 0)) / 22)
              .toArray();
      assertThat(array(folder.resolve("u-" + rank + ".vtu"), "u"))
          .isNotEmpty()
          .containsExactly(exact, within(1e-9));
    }
  }

  @Test
  void advectionEndsInTheSameBitsAfterRebalancesAndARestartAtAnotherRankCount() throws Exception {
    String alone = ExamplesTest.output(Advection.class, 1, "50");
    assertThat(ExamplesTest.output(Advection.class, 3, "25", folder.toString()))
        .isNotEqualTo(alone);
    assertThat(ExamplesTest.output(Advection.class, 5, "50", folder.toString())).isEqualTo(alone);
    Ranks.run(
        5,
        comm -> {
          DistributedMesh mesh = DistributedMesh.builder(comm).restore(folder);
          int owned = mesh.cells().ownedCount();
          double[] q = mesh.cellField("q", 1).values();
          double[] centres = mesh.cells().centroids();
          // The blob has crossed the side at x = 48, and its mass is that of the formula.
          double[] x =
              IntStream.range(0, owned)
                  .mapToDouble(cell -> (centres[3 * cell] + 24) % 48 + 24)
                  .toArray();
          double mass = ExactSum.of(comm, q, owned);
          assertThat(mass / 2).isCloseTo(Math.PI * 9.6 * 9.6 / 3, within(0.05));
          assertThat(ExactSum.dot(comm, q, x, owned) / mass).isCloseTo(0.8 * 48 + 10, within(0.05));
          assertThat(comm.allReduce(owned, Reduction.MAX))
              .as("the ranks under the blob have fewer cells")
              .isGreaterThan(comm.allReduce(owned, Reduction.MIN) * 3 / 2);
        });
  }
}
