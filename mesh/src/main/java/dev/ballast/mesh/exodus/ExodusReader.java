package dev.ballast.mesh.exodus;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.input.FormatReader;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Runs;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.listing.Assembly;
import dev.ballast.mesh.listing.ListedElements;
import dev.ballast.mesh.listing.ListedNodes;
import dev.ballast.mesh.listing.Listing;
import dev.ballast.mesh.table.NodeTable;
import dev.ballast.mesh.table.TagNames;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.transport.Internal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Reads an Exodus II file, with its element blocks, side sets and node sets as tags. A node's id is
 * its position in the file, from 1.
 */
@Internal
public final class ExodusReader implements FormatReader<Dataset> {
  private static final String HDF5_MAGIC = "\u0089HDF";

  private final ExodusFile contents;
  private final boolean mixed;

  /** Takes whether shells and beams are cells too. */
  public ExodusReader(Reading reading, boolean mixed) {
    contents = new ExodusFile(reading);
    this.mixed = mixed;
  }

  /** Tells whether a file starts as netCDF does, of either kind. */
  public static boolean recognises(TextScanner text) throws IOException {
    return text.startsWith(HDF5_MAGIC)
        || text.startsWith(ClassicNetCdf.MAGIC + "\1")
        || text.startsWith(ClassicNetCdf.MAGIC + "\2")
        || text.startsWith(ClassicNetCdf.MAGIC + "\5");
  }

  /** NetCDF is not read from start to end, so a pipe or a gzipped file is copied first. */
  @Override
  public void parse(TextScanner text) throws IOException {
    boolean hdf5 = text.startsWith(HDF5_MAGIC);
    if (!hdf5 && !text.startsWith(ClassicNetCdf.MAGIC)) {
      throw contents.reading.error("the file is neither netCDF nor HDF5, as Exodus II is");
    }
    if (text.isPlain()) {
      read(text.file(), hdf5);
      return;
    }
    Path copy = Files.createTempFile("ballast", ".exo");
    try {
      try (OutputStream out = Files.newOutputStream(copy)) {
        text.rest().transferTo(out);
      }
      read(copy, hdf5);
    } finally {
      Files.delete(copy);
    }
  }

  private void read(Path file, boolean hdf5) throws IOException {
    try (ArrayFile arrays = hdf5 ? hdf5().open(file) : ClassicNetCdf.open(file)) {
      contents.read(arrays);
    } catch (IllegalArgumentException fault) {
      throw contents.reading.error(String.valueOf(fault.getMessage()));
    }
  }

  private static ArrayFile.Hdf5 hdf5() {
    return ServiceLoader.load(ArrayFile.Hdf5.class, ArrayFile.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the file is HDF5; add the artifact dev.ballast:ballast-hdf5, or convert it with: nccopy -k cdf5 OLD NEW"));
  }

  @Override
  public Dataset collect() throws IOException {
    return assemble().finish();
  }

  /** A method of its own, so that the listing is garbage before the mesh is made. */
  private Assembly assemble() throws IOException {
    ListedElements elements = contents.elements.take();
    SetMarkers sets = new SetMarkers(contents, elements);
    ListedElements all = sets.append();
    return new Assembly(
        contents.reading,
        new Listing(
            nodes(),
            all,
            all.size() - elements.size(),
            new long[0],
            new TagNames(sets.names),
            List.of()),
        mixed);
  }

  private ListedNodes nodes() {
    Ownership run = Runs.equal(contents.reading.group, contents.axes.get(0).total());
    double[] coordinates = run.group().agree(() -> ArrayKind.DOUBLES.allocate(3L * run.size()));
    for (int axis = 0; axis < 3 && contents.axes.get(axis).total() > 0; axis++) {
      double[] values = contents.axes.get(axis).takeDoubles(run, 1);
      for (int node = 0; node < values.length; node++) {
        coordinates[3 * node + axis] = values[node];
      }
    }
    return new ListedNodes(
        new NodeTable(
            Arrays.stream(Runs.ids(run)).map(position -> position + 1).toArray(), coordinates),
        new long[0],
        /* mayRepeat= */ false);
  }
}
