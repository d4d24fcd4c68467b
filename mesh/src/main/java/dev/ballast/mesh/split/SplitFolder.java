package dev.ballast.mesh.split;

import dev.ballast.mesh.files.Drafts;
import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.mesh.overlap.Distribution;
import dev.ballast.mesh.overlap.Piece;
import dev.ballast.mesh.overlap.Roster;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.vtk.DataArray;
import dev.ballast.mesh.vtk.Grid;
import dev.ballast.mesh.vtk.VtkWriter;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The folder of a split mesh: an index, and two files for each part. */
@Internal
public final class SplitFolder {
  private static final String INDEX = "mesh.pvtu";
  private static final Pattern PART_FILE = Pattern.compile("part-(0|[1-9]\\d{0,8})\\.(vtu|json)");

  /** VTK's flag for a cell that another piece owns. */
  private static final int DUPLICATE_CELL = 1;

  private SplitFolder() {}

  /** Collective: writes every rank's pieces, in place of an earlier split. */
  public static void write(
      Group group, Distribution distribution, int partCount, int layers, Path folder)
      throws IOException {
    SendLists cells = new SendLists(group, distribution, distribution.cells());
    SendLists nodes = new SendLists(group, distribution, distribution.nodes());
    SharedFiles.onRoot(
        group,
        () -> {
          if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
          }
        });
    Path index = folder.resolve(INDEX);
    try (Drafts drafts = new Drafts()) {
      SharedFiles.onEach(
          group,
          () -> {
            for (int local = 0; local < distribution.cells().size(); local++) {
              Piece piece = distribution.piece(local);
              Grid grid = grid(piece);
              drafts.write(
                  folder.resolve(name(piece.number(), "vtu")),
                  out -> VtkWriter.writeGrid(grid, out));
              drafts.write(
                  folder.resolve(name(piece.number(), "json")),
                  new PartJson(piece, local, cells, nodes)::writeTo);
              if (piece.number() == 0) {
                List<String> sources =
                    IntStream.range(0, partCount).mapToObj(part -> name(part, "vtu")).toList();
                drafts.write(index, out -> VtkWriter.writeIndex(grid, layers, sources, out));
              }
            }
          });
      drafts.publish(group, index);
    }
    SharedFiles.onRoot(group, () -> deletePartsFrom(partCount, folder));
  }

  private static String name(int part, String extension) {
    return "part-" + part + "." + extension;
  }

  private static Grid grid(Piece piece) {
    Roster cells = piece.cells();
    Roster nodes = piece.nodes();
    Marks marks = piece.mesh().elements().marks();
    return Grid.of(piece.mesh(), /* quadratic= */ true)
        .with(
            List.of(
                DataArray.ints("part", nodes.size(), node -> nodes.owners()[node]),
                DataArray.longs("globalId", nodes.ids())),
            List.of(
                DataArray.ints("part", cells.size(), cell -> cells.owners()[cell]),
                DataArray.longs("globalId", cells.ids()),
                DataArray.ints(
                    "tag", cells.size(), cell -> marks.leastTag(cell, Marks.ELEMENT_TAG, 0)),
                DataArray.bytes(
                    "vtkGhostType",
                    cells.size(),
                    cell -> cell < cells.owned() ? 0 : DUPLICATE_CELL)));
  }

  /** A solver that counts the files must not find those of an earlier split into more parts. */
  private static void deletePartsFrom(int partCount, Path folder) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Matcher name = PART_FILE.matcher(file.getFileName().toString());
        if (name.matches() && Integer.parseInt(name.group(1)) >= partCount) {
          Files.delete(file);
        }
      }
    }
  }
}
