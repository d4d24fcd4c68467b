package dev.ballast.mesh.distributed;

import dev.ballast.mesh.files.Drafts;
import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.vtk.DataArray;
import dev.ballast.mesh.vtk.Grid;
import dev.ballast.mesh.vtk.Series;
import dev.ballast.mesh.vtk.VtkWriter;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes each rank's own cells, with fields, as a piece of one VTK grid. */
record VtkOutput(Group group, Layout layout, List<MeshField> fields) {
  /** Collective. */
  void write(Path index) throws IOException {
    String stem = group.agree(() -> stem(index, ".pvtu"));
    List<DataArray> ofNodes = new ArrayList<>();
    List<DataArray> ofCells = new ArrayList<>();
    MeshTable all = layout.piece().mesh();
    int[] cells = layout.ownRows();
    int[] nodes = group.agree(() -> all.nodesOf(cells));
    for (MeshField field : fields) {
      (field.onNodes ? ofNodes : ofCells).add(array(field, field.onNodes ? nodes : cells));
    }
    IntFunction<String> pieceName = rank -> stem + "-" + rank + ".vtu";
    try (Drafts drafts = new Drafts()) {
      SharedFiles.onEach(
          group,
          () -> {
            MeshTable own = all.select(cells, nodes);
            ofNodes.add(DataArray.longs("globalId", own.nodes().ids()));
            ofCells.add(DataArray.ints("part", cells.length, cell -> layout.parts()[cell]));
            ofCells.add(DataArray.ints("tag", cells.length, layout.cells()::tag));
            ofCells.add(DataArray.longs("globalId", own.elements().ids()));
            Grid grid = Grid.of(own, /* quadratic= */ true).with(ofNodes, ofCells);
            drafts.write(
                index.resolveSibling(pieceName.apply(group.rank())),
                out -> VtkWriter.writeGrid(grid, out));
            if (group.rank() == 0) {
              drafts.write(
                  index,
                  out ->
                      VtkWriter.writeIndex(
                          grid,
                          0,
                          IntStream.range(0, group.size()).mapToObj(pieceName).toList(),
                          out));
            }
          });
      drafts.publish(group, index);
    }
  }

  /** Collective: writes a step of a series, in place of any at the same time or later. */
  void append(Path series, double time) throws IOException {
    String stem = group.agree(() -> stem(series, ".pvd"));
    SortedMap<Double, String> steps =
        SharedFiles.agree(
            group,
            () -> {
              if (!Double.isFinite(time)) {
                throw new IllegalArgumentException("time is " + time + ", which is not finite");
              }
              return group.rank() == 0
                  ? new TreeMap<>(Series.read(series).headMap(time + 0.0))
                  : new TreeMap<>();
            });
    String step =
        group.broadcast(
            0, String.format(Locale.ROOT, "%s-steps/step-%05d.pvtu", stem, steps.size()));
    Path folder = series.resolveSibling(stem + "-steps");
    SharedFiles.onRoot(
        group,
        () -> {
          if (!Files.isDirectory(folder)) {
            Files.createDirectory(folder);
          }
        });
    write(series.resolveSibling(step));
    steps.put(time + 0.0, step);
    try (Drafts drafts = new Drafts()) {
      SharedFiles.onRoot(
          group,
          () -> {
            drafts.write(series, out -> VtkWriter.writeSeries(steps, out));
            drafts.publish(series);
          });
    }
  }

  private static String stem(Path file, String extension) {
    String name = String.valueOf(file.getFileName());
    if (!name.toLowerCase(Locale.ROOT).endsWith(extension)) {
      throw new IllegalArgumentException("the file must end in " + extension + ", unlike " + file);
    }
    return name.substring(0, name.length() - extension.length());
  }

  /** A cell may use another rank's node, so nodes' values come from their owners, into a copy. */
  private DataArray array(MeshField field, int[] rows) {
    int width = field instanceof ListField ? 1 : field.width();
    double[] values = group.agree(() -> shown(field));
    if (field.onNodes) {
      Halo halo = layout.nodes().halo;
      halo.exchange.update(
          halo.shared(Region.of(values), width), width, halo.ghosts(Region.of(values), width));
    }
    return DataArray.doubles(
        field.name(),
        width,
        rows.length * width,
        at -> values[rows[at / width] * width + at % width]);
  }

  private static double[] shown(MeshField field) {
    if (field instanceof ListField lists) {
      int[] offsets = lists.offsets();
      return IntStream.range(1, offsets.length)
          .mapToDouble(at -> offsets[at] - offsets[at - 1])
          .toArray();
    }
    return field.onNodes ? field.values().clone() : field.values();
  }
}
