package dev.ballast.mesh.io;

import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Other programs' mesh files, with an extension that Ballast knows. They are refused by name, with
 * a way to convert them.
 */
final class Namesakes {
  private static final String BY_GMSH = "gmsh OLD -save -o NEW.msh";

  private record Namesake(String extensions, String start, String name, String conversion) {}

  private static final List<Namesake> ALL =
      List.of(
          new Namesake("\\.mesh|", "(?:#.*\\R\\s*)*MeshVersionFormatted", "a Medit", BY_GMSH),
          new Namesake("\\.meshb", "", "a binary Medit", "meshio convert OLD NEW.vtu"),
          new Namesake(
              "\\.mesh|",
              "MFEM ",
              "an MFEM",
              "the option V of MFEM's mesh-explorer, which writes VTK"),
          new Namesake(
              "\\.msh|\\.cas|",
              "\\(\\s*\\d+\\s",
              "a Fluent",
              "OpenFOAM's fluentMeshToFoam and then foamToVTK"),
          new Namesake(
              "\\.msh", "\\d+[ \\t]+\\d+[ \\t]+\\d+\\s*\\R", "a FreeFEM", "FreeFEM's savevtk"),
          new Namesake("\\.msh", "(?:#.*\\R\\s*)*MESH\\b", "a GiD", "GiD's export to VTK"));

  private Namesakes() {}

  /** Takes nothing from the file. */
  static void refuse(TextScanner text, String extension) throws IOException {
    String head = text.ahead();
    for (Namesake other : ALL) {
      if (extension.matches(other.extensions)
          && Pattern.compile(other.start).matcher(head).lookingAt()) {
        throw text.error(
            "this is %s mesh, which Ballast does not read; convert it with: %s"
                .formatted(other.name, other.conversion));
      }
    }
  }
}
