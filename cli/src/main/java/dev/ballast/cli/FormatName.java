package dev.ballast.cli;

import dev.ballast.mesh.io.Format;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the value of {@code --format}: a format's name, or its usual extension. */
final class FormatName implements ITypeConverter<Format> {
  private static final Map<String, Format> EXTENSIONS =
      Map.of(
          "msh",
          Format.GMSH,
          "vtu",
          Format.VTK,
          "pvtu",
          Format.VTK,
          "exo",
          Format.EXODUS,
          "graph",
          Format.METIS,
          "mesh",
          Format.METIS_MESH,
          "hgr",
          Format.HMETIS,
          "mtx",
          Format.MATRIX_MARKET);

  @Override
  public Format convert(String value) {
    String name = value.toLowerCase(Locale.ROOT);
    return Stream.of(Format.values())
        .filter(format -> written(format).equals(name) || format == EXTENSIONS.get(name))
        .findFirst()
        .orElseThrow(
            () ->
                new TypeConversionException(
                    "expected one of "
                        + Stream.of(Format.values()).map(FormatName::written).toList()
                        + " but was '"
                        + value
                        + "'"));
  }

  private static String written(Format format) {
    return format.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
