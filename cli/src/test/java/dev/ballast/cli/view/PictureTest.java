package dev.ballast.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.Shape;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PictureTest {
  private static final int WHITE = 0xFFFFFFFF;
  private static final int MARGIN = 24;

  @ParameterizedTest
  @ValueSource(ints = {2, 12, 40, 144})
  void cellsOfOnePartShareAColourThatNoNeighbourHas(int partCount) throws IOException {
    int side = 12;
    int[] parts = new Random(partCount).ints((long) side * side, 0, partCount).toArray();
    BufferedImage image = draw(grid(side, 0, 1, 0), parts);
    int[] colours = new int[parts.length];
    Arrays.setAll(colours, cell -> colourOfCell(image, side, cell));
    assertThat(colours).doesNotContain(WHITE);
    for (int a = 0; a < parts.length; a++) {
      for (int b = 0; b < a; b++) {
        boolean touch = Math.abs(a % side - b % side) + Math.abs(a / side - b / side) == 1;
        if (touch || parts[a] == parts[b]) {
          assertThat(colours[a] == colours[b]).isEqualTo(parts[a] == parts[b]);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1e-300, 0", "1e300, 0", "1, 1e12"})
  void unitsAndOriginDoNotMatter(double unit, double origin) throws IOException {
    int[] parts = {0, 1, 2, 3};
    assertThat(pixels(draw(grid(2, 0, unit, origin), parts)))
        .isEqualTo(pixels(draw(grid(2, 0, 1, 0), parts)));
  }

  @Test
  void aSolidShowsItsThreeNearFacesEachInItsOwnShade() throws IOException {
    int side = 4;
    Mesh cube = grid(side, side, 1, 0);
    int[] parts = new int[cube.elementCount()];
    int[] plain = pixels(draw(cube, parts));
    assertThat(commonColours(plain)).hasSize(3);
    for (int cell = 0; cell < parts.length; cell++) {
      boolean near = cell % side == side - 1 || cell / side % side == 0 || cell >= 3 * side * side;
      parts[cell] = near ? 0 : 1;
    }
    assertThat(commonColours(pixels(draw(cube, parts)))).isEqualTo(commonColours(plain));
  }

  @Test
  void aSolidsSkinLeavesOutItsInside() {
    Skin skin = new Skin(grid(10, 10, 1, 0));
    assertThat(skin.size()).isEqualTo(6 * 10 * 10);
  }

  @Test
  void pointsInARowDifferAcrossTheGapsBetweenThem() throws IOException {
    BufferedImage image = draw(points(1, 0, 1, 2), new int[] {0, 12, 24});
    int middle = image.getRGB(image.getWidth() / 2, MARGIN);
    assertThat(middle).isNotEqualTo(WHITE);
    assertThat(image.getRGB(MARGIN, MARGIN)).isNotIn(WHITE, middle);
    assertThat(image.getRGB(image.getWidth() - MARGIN, MARGIN)).isNotIn(WHITE, middle);
  }

  @Test
  void aBeamShowsOnAFlatMeshWhereverItIsListed() throws IOException {
    for (int beam = 0; beam < 2; beam++) {
      Mesh.Builder mesh = Mesh.builder().mixDimensions();
      mesh.addNode(0, 0, 0, 0).addNode(1, 1, 0, 0).addNode(2, 1, 1, 0).addNode(3, 0, 1, 0);
      for (int element = 0; element < 2; element++) {
        if (element == beam) {
          mesh.addElement(element, Shape.LINE, 0, 2);
        } else {
          mesh.addElement(element, Shape.QUADRILATERAL, 0, 1, 2, 3);
        }
      }
      BufferedImage image = draw(mesh.build(), new int[] {0, 1});
      assertThat(colourOfCell(image, 1, 0)).isNotIn(WHITE, colourOfCell(image, 2, 1));
    }
  }

  @Test
  void pointsInOnePlaceAreADot() throws IOException {
    BufferedImage image = draw(points(3, 5, 5, 5, 5, 5, 5), new int[] {0, 1});
    assertThat(image.getRGB(MARGIN, MARGIN)).isNotEqualTo(WHITE);
  }

  @Test
  void eachHalfOfAnEdgeHasItsEndsColour() throws IOException {
    ObjectSet graph =
        ObjectSet.builder(new long[] {0, 1})
            .coordinates(1, new double[] {0, 1})
            .neighbours(new int[] {0, 1, 2}, new long[] {1, 0})
            .build();
    BufferedImage image = draw(graph, new int[] {0, 1});
    int left = image.getRGB(image.getWidth() / 4, MARGIN);
    assertThat(left).isNotEqualTo(WHITE);
    assertThat(image.getRGB(3 * image.getWidth() / 4, MARGIN)).isNotIn(WHITE, left);
  }

  private static ObjectSet points(int dimensions, double... coordinates) {
    long[] ids = LongStream.range(0, coordinates.length / dimensions).toArray();
    return ObjectSet.builder(ids).coordinates(dimensions, coordinates).build();
  }

  /** Returns a square of quadrilaterals or, with any layers, a block of hexahedra. */
  private static Mesh grid(int side, int layers, double unit, double origin) {
    Mesh.Builder mesh = Mesh.builder();
    int row = side + 1;
    int sheet = row * row;
    for (int node = 0; node < sheet * (layers + 1); node++) {
      int x = node % row;
      int y = node / row % row;
      int z = node / sheet;
      mesh.addNode(node, origin + unit * x, origin + unit * y, origin + unit * z);
    }
    for (int cell = 0; cell < side * side * Math.max(layers, 1); cell++) {
      int first = cell % side + cell / side % side * row + cell / (side * side) * sheet;
      long[] nodes =
          IntStream.of(0, 1, row + 1, row, sheet, sheet + 1, sheet + row + 1, sheet + row)
              .limit(layers == 0 ? 4 : 8)
              .mapToLong(step -> (long) first + step)
              .toArray();
      mesh.addElement(cell, layers == 0 ? Shape.QUADRILATERAL : Shape.HEXAHEDRON, nodes);
    }
    return mesh.build();
  }

  /** The first row of cells is at the bottom. */
  private static int colourOfCell(BufferedImage image, int side, int cell) {
    int size = (image.getWidth() - 2 * MARGIN) / side;
    return image.getRGB(
        MARGIN + cell % side * size + size / 2,
        image.getHeight() - MARGIN - cell / side * size - size / 2);
  }

  /** Returns the colours of areas, rather than of lines or the background. */
  private static int[] commonColours(int[] pixels) {
    int[] sorted = pixels.clone();
    Arrays.sort(sorted);
    int run = pixels.length / 50;
    return IntStream.range(run, sorted.length)
        .filter(at -> sorted[at] == sorted[at - run] && sorted[at] != WHITE)
        .map(at -> sorted[at])
        .distinct()
        .toArray();
  }

  private static int[] pixels(BufferedImage image) {
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }

  private static BufferedImage draw(Dataset data, int[] parts) throws IOException {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    Picture.write(data, parts, png);
    return ImageIO.read(new ByteArrayInputStream(png.toByteArray()));
  }
}
