package dev.ballast.examples.front;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ballast.examples.front.Step.Load;
import dev.ballast.examples.front.Step.Observer;
import dev.ballast.mesh.Mesh;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class MovingFrontTest {
  /** A jump, a step too short to upset the balance, one that merges by a level, and a jump. */
  private static final double[] TIMES = {0.6, 0.6001, 0.64, 1};

  private static Mesh channel;

  private record Run(List<Load> loads, long checksum) {}

  @BeforeAll
  static void read() throws IOException {
    channel = Channel.read();
  }

  private static MovingFront start(Communicator comm, boolean rebalances) {
    return new MovingFront(comm, comm.rank() == 0 ? channel : Mesh.empty(), rebalances);
  }

  private static Run run(int ranks, boolean rebalances) {
    Run[] runs = new Run[ranks];
    Ranks.run(
        ranks,
        comm -> {
          try (MovingFront front = start(comm, rebalances)) {
            long dye = front.totalDye();
            List<Load> loads = new ArrayList<>();
            for (double time : TIMES) {
              Step step = front.advance(time);
              assertThat(front.totalDye()).isEqualTo(dye);
              long most = comm.allReduce((long) step.parts().length, Reduction.MAX);
              assertThat(step.load().after())
                  .isCloseTo((double) most * ranks / (double) step.load().elements(), within(1e-9));
              loads.add(step.load());
            }
            runs[comm.rank()] = new Run(loads, front.checksum());
          }
        });
    assertThat(runs).containsOnly(runs[0]);
    return runs[0];
  }

  @Test
  void rebalancingRestoresTheBalanceRepeatsAndChangesNoGrain() {
    Run balanced = run(5, true);
    Run fixed = run(3, false);
    assertThat(run(5, true)).isEqualTo(balanced);
    assertThat(run(1, true).checksum()).isEqualTo(balanced.checksum()).isEqualTo(fixed.checksum());
    assertThat(balanced.loads())
        .allMatch(load -> load.after() <= MovingFront.TOLERANCE)
        .allMatch(load -> (load.moved() > 0) == (load.before() > MovingFront.TOLERANCE))
        .anyMatch(load -> load.moved() > 0)
        .anyMatch(load -> load.moved() == 0);
    assertThat(fixed.loads()).allMatch(load -> load.moved() == 0 && load.after() > 1.3);
  }

  @Test
  void elementsTileTheChannelAndAreSplitOnlyAtTheFront() {
    Ranks.run(
        2,
        comm -> {
          try (MovingFront front = start(comm, true)) {
            front.advance(0.9);
            Step step = front.advance(0.6);
            Mesh elements = step.elements();
            assertThat(step.parts()).hasSize(elements.elementCount()).containsOnly(comm.rank());
            assertThat(comm.allReduce(area(elements), Reduction.SUM))
                .isCloseTo(area(channel), within(1e-9));
            long[] ids = comm.allGather(elements.elementIds());
            assertThat(Arrays.stream(ids).distinct().count()).isEqualTo(step.load().elements());
            int[] pieces = new int[channel.elementCount()];
            Arrays.stream(ids).forEach(id -> pieces[(int) Step.triangleOf(id)]++);
            double[] centres = channel.centroids();
            int[] wanted = new int[pieces.length];
            Arrays.setAll(
                wanted, t -> Channel.elementsWanted(centres[3 * t], centres[3 * t + 1], 0.6));
            assertThat(pieces).isEqualTo(wanted).contains(1, 4, 16, 64);
          }
        });
  }

  private static double area(Mesh mesh) {
    Triangles triangles = Channel.fill(mesh);
    return IntStream.range(0, triangles.count()).mapToDouble(triangles::area).sum();
  }

  /** Where each element shows its own x, the rise tells how far away the opposite element is. */
  @Test
  void sidesMeetSegmentBySegment() {
    Ranks.run(
        3,
        comm -> {
          try (MovingFront front = start(comm, true)) {
            Triangles triangles = front.advance(0.6).triangles.adapt(triangle -> 64);
            double[] xs = new double[triangles.masses().length];
            double[] centres = new Step(0, null, 0, triangles).elements().centroids();
            Arrays.setAll(xs, element -> centres[3 * element]);
            try (Borders borders = new Borders(comm, triangles)) {
              borders.update(triangles, xs);
              double steepest = 0;
              for (int i = 0; i < 3 * Pattern.FINEST * triangles.count(); i++) {
                int side = i / Pattern.FINEST;
                double width = Math.sqrt(triangles.area(side / 3)) / Pattern.FINEST;
                steepest =
                    Math.max(steepest, Math.abs(borders.rise(side, i % Pattern.FINEST)) / width);
              }
              // Neighbours' centres are about a width apart; a reversed side would give over 4.
              assertThat(steepest).isBetween(0.5, 2.0);
            }
          }
        });
  }

  @Test
  void dyeSpreadsWithoutLosingAGrain() {
    Ranks.run(
        1,
        comm -> {
          try (MovingFront front = start(comm, true)) {
            Triangles triangles = front.advance(0.9).triangles;
            int refined =
                IntStream.range(0, triangles.count())
                    .filter(triangle -> triangles.elementCount(triangle) == 64)
                    .findFirst()
                    .orElseThrow();
            Arrays.fill(triangles.masses(), 0);
            triangles.masses()[triangles.offsets()[refined] + 3] = 1L << 40;
            long[] masses = front.advance(0.9).triangles.masses();
            assertThat(front.totalDye()).isEqualTo(1L << 40);
            assertThat(Arrays.stream(masses).min()).hasValue(0);
            assertThat(Arrays.stream(masses).filter(mass -> mass > 0).count()).isGreaterThan(3);
          }
        });
  }

  @Test
  void aLostGrainFailsTheDemo() {
    assertThatThrownBy(() -> demo(step -> step.triangles.masses()[0]--))
        .rootCause()
        .isInstanceOf(Demo.WrongAnswerException.class)
        .hasMessageStartingWith("step 1 changed the total dye from ");
  }

  @Test
  void aMisplacedGrainFailsTheDemo() {
    Observer misplace =
        step -> {
          step.triangles.masses()[0]--;
          step.triangles.masses()[1]++;
        };
    assertThatThrownBy(() -> demo(misplace))
        .rootCause()
        .hasMessage("after step 1, the two runs' dye differs");
  }

  private static void demo(Observer observer) {
    Ranks.run(2, comm -> Demo.run(comm, 1, new PrintWriter(new StringWriter()), observer));
  }
}
