package dev.ballast.mesh.io;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.mesh.vtk.DataArray;
import dev.ballast.mesh.vtk.Grid;
import dev.ballast.mesh.vtk.PieceList;
import dev.ballast.mesh.vtk.VtkWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Reads meshes, graphs and the files that go with them, and writes them for viewing. Every call is
 * local, and takes a whole file; {@link InputFiles} has more options, and reads on all ranks
 * together. A file is taken as gzipped if its name ends in {@code .gz}.
 */
public final class MeshFiles {
  private MeshFiles() {}

  /**
   * Reads a mesh from Gmsh, VTK or Exodus II. The result has the elements of the highest dimension,
   * each once, in file order, with ids counting from 0, and all nodes. It has the file's groups as
   * its tags, and any periodic pairs. Whatever is left out is logged as a warning.
   *
   * @throws FileFormatException if the file is malformed, in another format, or without elements
   */
  public static Mesh readMesh(Path file) throws IOException {
    return locally(() -> InputFiles.local().readMesh(file));
  }

  /**
   * Reads a graph in METIS's format, or in Chaco's if the name ends in {@code .chaco}, with any
   * vertex sizes, vertex weights and edge weights. The result has the vertices in file order, with
   * ids counting from 0, and their sizes as migration sizes. Self-loops are dropped. Other edges
   * are as listed, even if from one end only.
   *
   * @param warnings takes a line for each oddity that does not stop the reading
   * @throws FileFormatException if the file is malformed, or has over 250 million vertices, a
   *     billion edges or 1,024 weights a vertex
   */
  public static ObjectSet readGraph(Path file, Consumer<String> warnings) throws IOException {
    return (ObjectSet)
        locally(
            () ->
                InputFiles.local()
                    .withFormat(Format.CHACO.names(file) ? Format.CHACO : Format.METIS)
                    .withWarnings(warnings)
                    .read(file));
  }

  /**
   * Reads a file in any {@link Format}. Objects have ids that count from 0 in file order. A file
   * that has neither a banner nor an extension is a METIS graph. It is opened once, so it may be a
   * pipe.
   *
   * @param warnings takes a line for each oddity that does not stop the reading
   * @return a {@link Mesh} for a mesh with shapes and nodes, and otherwise an {@link ObjectSet}
   * @throws FileFormatException if the file is malformed, too large or of an unknown format
   */
  public static Dataset readAny(Path file, Consumer<String> warnings) throws IOException {
    return locally(() -> InputFiles.local().withWarnings(warnings).read(file));
  }

  /**
   * Reads a position for each of {@code count} objects, from a list of points without weights.
   *
   * @param warnings takes a line for each oddity that does not stop the reading
   * @return one to three coordinates for each object, interleaved
   * @throws FileFormatException if a point is malformed, or there are too few or too many
   */
  public static double[] readCoordinates(Path file, int count, Consumer<String> warnings)
      throws IOException {
    return Objects.requireNonNull(
        locally(() -> InputFiles.local().withWarnings(warnings).readPoints(file, count))
            .coordinates());
  }

  /**
   * Reads a weight for each of {@code count} objects: one number a line, not negative. A heading,
   * blank lines, and comments that start with {@code #} or {@code %}, are skipped.
   *
   * @throws FileFormatException if a weight is malformed, or there are too few or too many
   */
  public static double[] readWeights(Path file, int count) throws IOException {
    return locally(() -> InputFiles.local().readWeights(file, count, 1)).get(0);
  }

  /**
   * Reads a partition file: the zero-based part of each of {@code count} objects, one a line. A
   * heading, blank lines and comments are skipped.
   *
   * @throws FileFormatException if a part is malformed, or there are too few or too many
   */
  public static int[] readParts(Path file, int count) throws IOException {
    return readParts(file, count, Integer.MAX_VALUE);
  }

  /** As {@link #readParts(Path, int)}, and refuses a part that is not below {@code partCount}. */
  public static int[] readParts(Path file, int count, int partCount) throws IOException {
    return locally(() -> InputFiles.local().readParts(file, count, partCount));
  }

  /**
   * Writes a VTU file, which ParaView opens, with each object's part as the cell field {@code
   * part}. An element is written by its corners, and any other object as a vertex. The stream stays
   * open.
   *
   * @throws IllegalArgumentException if the objects have no coordinates, or there is not a part for
   *     each
   */
  public static void writeVtu(Dataset data, int[] parts, OutputStream out) throws IOException {
    Grid grid =
        data instanceof Mesh mesh
            ? Grid.of(mesh.table(), /* quadratic= */ false)
            : vertices((ObjectSet) data);
    if (parts.length != grid.cellCount()) {
      throw new IllegalArgumentException(
          "parts has length %d, but there are %d objects"
              .formatted(parts.length, grid.cellCount()));
    }
    VtkWriter.writeGrid(
        grid.with(List.of(), List.of(DataArray.ints("part", parts.length, at -> parts[at]))), out);
  }

  private static Grid vertices(ObjectSet objects) {
    double[] coordinates = objects.coordinates();
    if (coordinates == null) {
      throw new IllegalArgumentException("the objects have no coordinates");
    }
    return Grid.ofPoints(objects.dimensions(), coordinates);
  }

  /** A lone rank has nobody to tell, so a failure of the system keeps its class. */
  private static <T> T locally(SharedFiles.Reading<T> reading) throws IOException {
    try {
      return reading.read();
    } catch (IOException e) {
      throw e.getCause() instanceof IOException system ? system : e;
    }
  }

  /**
   * Returns the further files that reading this one would open: the pieces of a {@code .pvtu}. It
   * serves to keep outputs off them, and leaves any fault for the reading to report.
   */
  public static List<Path> piecesOf(Path file) {
    return PieceList.of(file);
  }
}
