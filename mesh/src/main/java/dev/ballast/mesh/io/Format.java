package dev.ballast.mesh.io;

import static java.util.stream.Collectors.joining;

import dev.ballast.mesh.exodus.ExodusReader;
import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.matrixmarket.MatrixMarketReader;
import dev.ballast.mesh.vtk.VtkReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The formats that hold things to balance. A file's first bytes or its extension usually tell which
 * it is in. Later releases may add constants.
 */
public enum Format {
  /** Gmsh's MSH, versions 2.2 and 4.1: a mesh. */
  GMSH(".msh", "Gmsh"),
  /**
   * VTK's unstructured grids, legacy or XML, whole or in pieces: a mesh, or points if it has no
   * other cells.
   */
  VTK(".vtk .vtu .pvtu", "VTK"),
  /** Exodus II: a mesh. If it is stored as HDF5, it needs the artifact {@code ballast-hdf5}. */
  EXODUS(".exo .e .g .gen .ex2 .exii .exoii", "Exodus II"),
  /** METIS's graphs, such as MPAS's {@code graph.info}. */
  METIS(".graph .mgraph .metis .info", "METIS graph"),
  /** Chaco's graphs, whose lines may start with their vertex's number. */
  CHACO(".chaco", "Chaco graph"),
  /** METIS's meshes: their dual graph, with a net for each node. */
  METIS_MESH(".mesh", "METIS mesh"),
  /** Hypergraphs as hMETIS has them: vertices with their nets. */
  HMETIS(".hgr", "hMETIS hypergraph"),
  /**
   * Matrix Market's sparse matrices: rows, with a net for each column. A square one has neighbours
   * too.
   */
  MATRIX_MARKET(".mtx", "Matrix Market"),
  /** Points, after any line that counts them. */
  XYZ(".xyz", "points"),
  /** A table of points. */
  CSV(".csv", "table of points");

  private static final Pattern EXTENSION = Pattern.compile("\\.[^.]+$");

  private final String extensions;
  private final String description;

  Format(String extensions, String description) {
    this.extensions = extensions;
    this.description = description;
  }

  /** Goes by a banner, or else by the extension. It takes nothing but blank lines. */
  static Format of(TextScanner text) throws IOException {
    text.skipBlankLines();
    Format announced = announcedBy(text);
    if (announced != null) {
      return announced;
    }
    Namesakes.refuse(text, extension(text.file()));
    for (Format format : values()) {
      if (format.names(text.file())) {
        return format;
      }
    }
    if (text.startsWith("$")) { // Some other section comes first.
      return GMSH;
    }
    if (extension(text.file()).isEmpty()) {
      return METIS;
    }
    throw new MalformedFileException(
        text.file(),
        "the extension %s is unknown; use %s, with .gz after it if gzipped; or name the format with --format"
            .formatted(TextScanner.quote(extension(text.file())), known()));
  }

  /** As {@link #of}, where only a mesh will do. */
  static Format ofMesh(TextScanner text) throws IOException {
    text.skipBlankLines();
    Format announced = announcedBy(text);
    if (announced == null) {
      Namesakes.refuse(text, extension(text.file()));
    }
    return Stream.of(GMSH, VTK, EXODUS)
        .filter(format -> announced == null ? format.names(text.file()) : format == announced)
        .findFirst()
        .orElse(GMSH);
  }

  private static @Nullable Format announcedBy(TextScanner text) throws IOException {
    if (text.startsWith("$MeshFormat")) {
      return GMSH;
    }
    if (text.startsWith(MatrixMarketReader.BANNER)) {
      return MATRIX_MARKET;
    }
    if (text.startsWith(VtkReader.BANNER)
        || text.startsWith("<VTKFile")
        || text.startsWith("<?xml")) {
      return VTK;
    }
    return ExodusReader.recognises(text) ? EXODUS : null;
  }

  /** Returns the extension before any .gz, in lower case and without Gmsh's version digits. */
  private static String extension(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    Matcher extension = EXTENSION.matcher(name.replaceFirst("\\.gz$", ""));
    return extension.find() ? extension.group().replaceFirst("^\\.msh\\d+$", ".msh") : "";
  }

  /** Tells whether a file has one of this format's extensions. */
  boolean names(Path file) {
    return List.of(extensions.split(" ")).contains(extension(file));
  }

  private static String known() {
    return Stream.of(values())
        .map(format -> format.extensions + " (" + format.description + ")")
        .collect(joining(", "));
  }
}
