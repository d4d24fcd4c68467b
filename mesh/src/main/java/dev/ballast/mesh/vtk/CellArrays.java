package dev.ballast.mesh.vtk;

import dev.ballast.transport.Internal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a VTK file's cell arrays to take.
 *
 * @param tags null for the first that has one of the usual names
 */
@Internal
public record CellArrays(@Nullable String tags, List<String> weights) {
  public static final CellArrays USUAL = new CellArrays(null, List.of());

  /** Tells whether the user has named any. */
  public boolean areNamed() {
    return tags != null || !weights.isEmpty();
  }
}
