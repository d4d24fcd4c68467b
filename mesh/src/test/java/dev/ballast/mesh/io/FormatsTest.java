package dev.ballast.mesh.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.ObjectSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these tables a slash is a line end, and an @ is the start of a Matrix Market banner. */
class FormatsTest {
  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  @Tag("slow")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.chaco | 3 2 111/1 5 2 9/2 6 1 9/2 3 9/3 7 2 9          | [1][0, 2][1] [5.0, 6.0, 7.0]
          a.graph | 3 2 100/1 2/2 1 3/3 2                          | [1][0, 2][1]
          a.mtx   | @ coordinate real symmetric/3 3 3/1 1 1/2 1 1/3 2 1 | [1][0, 2][1]
          a.txt   | @ coordinate complex general/3 3 3/1 3 0 1/3 1 nan 1D0/1 3 1 1 | [2][][0]
          a.mtx   | @ coordinate real general/2 3 4/1 3 0.25/1 1 -1.5/2 3 7/1 3 12 | {0, 2}{2} [2.0, 1.0]
          a.hgr   | 2 3/1 2/3 2                                    | {0}{0, 1}{1}
          a.hgr   | 2 3 0/1 2/3                                    | {0}{0}{1}
          a.hgr   | 2 3 1/7 1 2/8 3 2                              | {0:7.0}{0:7.0, 1:8.0}{1:8.0}
          a.hgr   | 1 3 10/1 2/4/0/6                               | {0}{0}{} [4.0, 0.0, 6.0]
          a.hgr   | 1 2 11/9 2 1/4/5                               | {0:9.0}{0:9.0} [4.0, 5.0]
          a.mesh  | 3/1 2/2 3/3 9                                  | [1][0, 2][1]
          a.mesh  | 3/1 2 3/4 3 2/4 5 6                            | [1][0, 2][1]
          a.mesh  | 3/1 2 3 4/3 4 5 6/6 7 8 9                      | [1][0, 2][1]
          a.mesh  | 3/1 2 3 4/2 3 4 5/4 5 6 7                      | [1][0, 2][1]
          a.mesh  | 3/1 2 3 4 5 6 7/2 3 4 5 6 7 8/6 7 8 9 10 11 12 | [1][0, 2][1]
          a.mesh  | 2 1/5 1 2 3 3/6 3 3 4 5                        | [1][0] [5.0, 6.0]
          a.xyz   | 1 2 3 4/5 6 7 8                  | [1.0, 2.0, 3.0, 5.0, 6.0, 7.0] [4.0, 8.0]
          a.xyz   | 2/-76.4/O 1 2 3/H 4 5 6          | [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]
          a.xyz   | 2/# step 0/O 1 2 3/H 4 5 6       | [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]
          a.xyz   | 2/1 2 3/4 5 6                    | [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]
          a.xyz   | %x y weight/1 2 3 % first/4 5 6  | [1.0, 2.0, 4.0, 5.0] [3.0, 6.0]
          a.csv   | id,"Y (m)",X,w/"a, b",2,1,3,/,,, | [1.0, 2.0] [3.0]
          a.csv   | sep=;/x;y/1,5;2                  | [1.5, 2.0]
          a.csv   | x,y,z,u,v,w/1,2,3,4,5,6                        | [1.0, 2.0, 3.0]
          a.csv   | "Points:0","Points:1","Points:2",p/1,2,3,4     | [1.0, 2.0, 3.0]
          a.csv   | X Coordinate, pos_y, "a, b"/1, 2, "c, d"       | [1.0, 2.0]
          a.csv   | x,y,coord_x,lat,lon/1,2,3,4,5                  | [1.0, 2.0]
          a.csv   | Run 5, May//x,y/m,[m]/1,2/3,4                  | [1.0, 2.0, 3.0, 4.0]
          a.csv   | name,x,y/a,1,2/b,3,4/Total,4,6                 | [1.0, 2.0, 3.0, 4.0]
          a.csv   | x,y,w/1,2,3/3,4,5/Totals:,,8                   | [1.0, 2.0, 3.0, 4.0] [3.0, 5.0]
          a.csv   | name,x,y/Shell,1,2/Total,3,4                   | [1.0, 2.0, 3.0, 4.0]
          a.xyz   | # long lat/10 120/11 121                       | [10.0, 120.0, 11.0, 121.0]
          a.csv   | # pos_x pos_y pos_z mass/5 2 3 4               | [5.0, 2.0, 3.0] [4.0]
          a.csv   | # id pos_x pos_y pos_z mass/1 5 2 3 4          | [5.0, 2.0, 3.0]
          a.csv   | lon,lat/0,0/0,90                               | [1.0, 0.0, 0.0, 6.123233995736766E-17, 0.0, 1.0]
          graph.info | 3 2/2/1 3/2                                 | [1][0, 2][1]
          a.chaco | 4 0                                            | [][][][]
          a.chaco | 3 2 020/5 1 2/6 1 1 3/7 1 2                    | [1][0, 2][1] [5.0, 6.0, 7.0] [1.0, 1.0, 1.0]
          a.graph | 3 2 001 1/2 9/1 9 3 8/2 8                      | [1][0, 2][1]
          a.graph | 3 2 011 1 2/5 2 9 1/6 1 9 1 3 8 1/7 2 8 1      | [1][0, 2][1] [5.0, 6.0, 7.0]
          a.mtx   | @ coordinate unsigned-integer general/2 2 1/1 2 7 | [1][0]
          """)
  void aFileGivesItsObjectsHoweverItIsSavedAndSurvivesMutation(
      String name, String text, String objects) throws IOException {
    String clean = expand(text) + "\n";
    for (String saved :
        List.of(
            clean,
            clean.strip(),
            "\uFEFF\n% remark\n" + clean.replace("\n", " \r\n") + "\r\n",
            name.endsWith("csv") ? clean.replace("\n", "\r") : clean.replace(" ", "\t"))) {
      // Without a known extension, the banner has to come first.
      String known = name.endsWith("txt") ? saved.replace("% remark", "") : saved;
      assertThat(describe(read(name, known))).as(known).isEqualTo(objects);
    }
    Outcomes.assertAlikeAtAnyRankCount(Files.writeString(folder.resolve(name), clean));
    Mutations.check(folder.resolve(name), clean.getBytes(UTF_8), this::readSoundly);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.chaco | 2 1 100/1 2/3 1                   | :3: vertex 3 is out of order
          a.graph | 2 1 100/1/1 2/2 1                 | name it .chaco
          a.mtx   | 1 1 1/1 1 1                       | :1: expected a first line such as
          a.mtx   | @ array real general/1 1/1        | :1: the matrix is a dense array
          a.mtx   | @ coordinate real symmetric/2 3 0 | :2: the matrix has 2 rows and 3 columns
          a.mtx   | @ coordinate real general/2 3 1/1 4 1 | :3: an entry has a column of 4
          a.hgr   | % nothing                         | the file is empty
          a.hgr   | 1 0/1                             | :1: the hypergraph has no vertices
          a.hgr   | 1 2 12/1 2                        | :1: the format is 12, but must be 0, 1, 10 or 11
          a.hgr   | 1 2/0 1                           | :2: net 1 has the vertex 0, but vertices run from 1 to 2
          a.hgr   | 1 2/1 3                           | :2: net 1 has the vertex 3
          a.hgr   | 1 2 1/5                           | :2: the file ends where a vertex should be
          a.hgr   | 1 2 1/-5 1 2                      | :2: the weight -5.0 is negative
          a.hgr   | 3 2/1 2//1 2                      | ends after 2 of 3 nets
          a.hgr   | 1 2 10/1 2/4                      | ends after 1 of 2 vertex weights
          a.hgr   | 1 2/1 2/4/4                       | the format must be 10 or 11
          a.hgr   | 999 2/1 2                         | :1: the header promises 999 nets
          a.hgr   | 1 9000000/1 2                     | unused
          a.mtx   | @ coordinate real general/9 9 999 | :2: the header promises 999 entries, more than a
          a.mtx   | @ coordinate real general/9 9 2000000000      | more than the limit
          a.mtx   | @ coordinate real general/9000000 9000000 0   | unused
          a.mtx   | @ coordinate real general/2 2 1/0 1 1         | :3: an entry has a row of 0
          a.mtx   | @ coordinate real general/2 2 2/1 2 1         | ends after 1 of 2 entries
          a.mesh  | 2000000000/1 2 3                  | more than the limit
          a.mesh  | 2000/1 2 3                        | more than a file of this size
          a.mesh  | 2 1/1 2 3/2 3 4                   | as in METIS 4
          a.mesh  | 2 4/1 2 3 4/3 4 5 6               | as in METIS 4
          a.xyz   | 9000/title/H 1 2 3                | more than a file of this size
          a.xyz   | 1 2 3/4 5                         | :2: expected 3 columns, but found 2
          a.csv   | 1,2,3,4,5                         | :1: there are 5 columns
          a.csv   | east,north/1,2                    | :1: expected numbers, or a header
          a.csv   | Survey of the bay/1,2             | if that is a title, start it with #
          a.csv   | x,y/NA,NA/1,2                     | :2: expected a coordinate, but found 'NA'
          a.csv   | name,x,y/"two/lines",1,2          | a field in quotes must end on its line
          a.csv   | lat,lon/91,0                      | :2: the latitude 91.0 lies beyond a pole
          a.mesh  | MeshVersionFormatted 2/Dimension 3 | a Medit mesh, which Ballast does not read; convert it with: gmsh
          a.mesh  | # by mmg/MeshVersionFormatted 2   | a Medit mesh
          a.mesh  | MFEM mesh v1.0/dimension/2        | an MFEM mesh
          a.msh   | (0 "by Gambit")/(2 3)             | a Fluent mesh
          a.msh   | 4 2 4/0 0 1                       | a FreeFEM mesh
          a.graph | 2000000 0                         | more than a file of this size
          a.csv   | x,y,z/1,,3                        | :2: expected a coordinate, but found an empty
          a.csv   | x,y/1,NaN                         | :2: expected a coordinate, but found 'NaN'
          a.csv   | x,y/#REF!,2/3,4                   | :2: expected a coordinate, but found '#REF!'
          a.csv   | #REF!,2/3,4                       | :1: expected a coordinate, but found '#REF!'
          a.csv   | x;y/1,5;1.234                     | :2: '1.234' is ambiguous
          a.csv   | x,w/1,-1                          | :2: the weight -1.0 is negative
          """)
  void aBadFileIsRefusedWithItsCause(String name, String text, String message) throws IOException {
    assertThatThrownBy(() -> read(name, expand(text)))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(message);
    Outcomes.assertAlikeAtAnyRankCount(folder.resolve(name));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CONFORMING | 3/1 2/2 3/3 9                                  | [1][0, 2][1]
          CONFORMING | 3/1 2 3/4 3 2/4 5 6                            | [1][0][]
          CONFORMING | 3/1 2 3 4/3 4 5 6/6 7 8 9                      | [1][0][]
          CONFORMING | 3/1 2 3 4/2 3 4 5/4 5 6 7                      | [1][0][]
          CONFORMING | 3/1 2 3 4 5 6 7/2 3 4 5 6 7 8/6 7 8 9 10 11 12 | [1][0][]
          CONFORMING | 2 1/5 1 2 3 3/6 3 3 4 5                        | [][] [5.0, 6.0]
          FACE       | 3/1 2 7/2 3 8/3 4 9                            | [1][0, 2][1]
          FACE       | 3/1 2 3/1 3 4/1 4 5                            | [1][0, 2][1]
          FACE       | 3/1 2 3/1 3 4/1 9                              | [1, 2][0, 2][0, 1]
          FACE       | 4/1 2 3/1 3 4/1 3 4/1 4 5                      | [1, 2][0, 2, 3][0, 1, 3][1, 2]
          NODE       | 3/1 2 3/1 3 4/1 4 5                            | [1, 2][0, 2][0, 1]
          """)
  void aMetisMeshsNeighboursFollowTheAdjacency(Adjacency adjacency, String text, String graph)
      throws IOException {
    Path file = Files.writeString(folder.resolve("a.mesh"), expand(text));
    assertThat(
            describe(
                (ObjectSet)
                    InputFiles.local()
                        .withAdjacency(adjacency)
                        .withWarnings(warnings::add)
                        .read(file)))
        .isEqualTo(graph);
  }

  @Test
  void whatIsIgnoredOrGuessedGivesAWarning() throws IOException {
    read("a.csv", "x,mass\n1,2\n");
    assertThat(read("a.graph", "2 1 100\n1 2\n2 1\n").migrationSizes()).isNull();
    assertThat(warnings).hasSize(2);
    assertThat(warnings.get(0)).endsWith("'mass'");
    assertThat(warnings.get(1)).contains("Chaco's vertex numbers");
  }

  @Test
  void anUnnamedColumnOfIdsGivesAWarning() throws IOException {
    read("a.csv", expand("x,y,z/1,5,5/2,6,6/3,7,7"));
    read("a.csv", expand("1,5,5/2,6,6/2,7,7"));
    assertThat(warnings).isEmpty();
    read("a.csv", expand("1,5,5,5/2,6,6,6/3,7,7,7"));
    assertThat(warnings).singleElement().asString().contains("the first column counts the rows");
  }

  @Test
  void aSquareMatrixHasNetsOnlyWhereItsNeighboursSayLess() throws IOException {
    ObjectSet triangular = read("a.mtx", expand("@ coordinate pattern general/3 3 3/2 1/3 1/3 3"));
    assertThat(nets(triangular)).isEqualTo("{0}{1, 0}{2, 0}");
    assertThat(triangular.nonzeros()).containsExactly(0, 1, 2);
    assertThat(triangular.weights()).isEmpty();
    ObjectSet symmetric = read("a.mtx", expand("@ coordinate pattern symmetric/3 3 3/2 1/3 1/3 3"));
    assertThat(symmetric.nets()).isNull();
    assertThat(symmetric.nonzeros()).containsExactly(2, 1, 2);
  }

  @Test
  void aMetisMeshHasANetForEachNode() throws IOException {
    assertThat(nets(read("a.mesh", expand("2/1 2 7/7 2 9")))).isEqualTo("{1, 2, 7}{7, 2, 9}");
  }

  @Test
  void aBannerOutranksTheExtension() throws IOException {
    assertThat(describe(read("a.graph", expand("@ coordinate pattern general/2 2 1/1 2"))))
        .isEqualTo("[1][0]");
    assertThatThrownBy(() -> read("a.mesh", expand("$MeshFormat/4 0 8/$EndMeshFormat")))
        .hasMessageContaining("Gmsh format 4.0");
  }

  @Test
  void aNodeInTooManyElementsIsRefused() {
    assertThatThrownBy(() -> read("a.mesh", "10001\n" + "7 8\n".repeat(10_001)))
        .hasMessageContaining(":10002: node 7 is in more elements than the limit");
  }

  @Test
  void weightsAndPartsMayComeFromASpreadsheetAndSurviveMutation() throws IOException {
    byte[] column = "part,\r\n\"1\",\r\n2.0e+00\r\n,\r\n0".getBytes(UTF_8);
    Path file = Files.write(folder.resolve("column"), column);
    assertThat(MeshFiles.readParts(file, 3)).containsExactly(1, 2, 0);
    assertThat(MeshFiles.readWeights(file, 3)).containsExactly(1, 2, 0);
    Mutations.check(file, column, damaged -> MeshFiles.readParts(damaged, 3));
    Mutations.check(file, column, damaged -> MeshFiles.readWeights(damaged, 3));
    Mutations.check(
        file,
        "0 0\n1 0.5\n".getBytes(UTF_8),
        damaged -> MeshFiles.readCoordinates(damaged, 2, warnings::add));
  }

  @Test
  void aGzippedFileSurvivesMutation() throws IOException {
    Mutations.checkGzipped(
        folder.resolve("a.csv.gz"), "x,y\n1,2\n3,4\n".getBytes(UTF_8), this::readSoundly);
  }

  private void readSoundly(Path file) throws IOException {
    ObjectSet objects = (ObjectSet) MeshFiles.readAny(file, warning -> {});
    if (objects.neighbours() != null) {
      assertThat(LongStream.of(objects.neighbours()))
          .allMatch(id -> id >= 0 && id < objects.size());
    }
    if (objects.coordinates() != null) {
      assertThat(Arrays.stream(objects.coordinates())).allMatch(Double::isFinite);
    }
  }

  private ObjectSet read(String name, String text) throws IOException {
    return (ObjectSet)
        MeshFiles.readAny(Files.writeString(folder.resolve(name), text), warnings::add);
  }

  private static String expand(String text) {
    return text.replace('/', '\n').replace("@", "%%MatrixMarket matrix");
  }

  /** Returns each object's neighbours, or else its nets or the coordinates; then any weights. */
  private static String describe(ObjectSet objects) {
    StringJoiner text = new StringJoiner("");
    int[] offsets = objects.offsets();
    long[] neighbours = objects.neighbours();
    if (neighbours == null && objects.nets() != null) {
      text.add(nets(objects));
    } else if (offsets == null || neighbours == null) {
      text.add(Arrays.toString(objects.coordinates()));
    } else {
      for (int row = 0; row < objects.size(); row++) {
        text.add(Arrays.toString(Arrays.copyOfRange(neighbours, offsets[row], offsets[row + 1])));
      }
    }
    objects.weights().forEach(weights -> text.add(" " + Arrays.toString(weights)));
    return text.toString();
  }

  private static String nets(ObjectSet objects) {
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < objects.size(); row++) {
      StringJoiner nets = new StringJoiner(", ", "{", "}");
      for (int at = objects.netOffsets()[row]; at < objects.netOffsets()[row + 1]; at++) {
        nets.add(
            objects.nets()[at]
                + (objects.netWeights() == null ? "" : ":" + objects.netWeights()[at]));
      }
      text.append(nets);
    }
    return text.toString();
  }
}
