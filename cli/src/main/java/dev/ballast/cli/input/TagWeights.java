package dev.ballast.cli.input;

import dev.ballast.cli.io.JobException;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A weight for each tag, written as {@code steel=3,7=0.5}: by name, or else by number. An element
 * with several of the tags takes the greatest weight, and one with none weighs 1.
 */
final class TagWeights {
  /**
   * A name may hold commas and equals signs, so an entry ends at the first weight that follows it.
   */
  private static final Pattern ENTRY =
      Pattern.compile(
          "\\G\\s*(.+?)\\s*=\\s*(-?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,2})?)\\s*(?:,|$)");

  private static final double UNWEIGHED = -1;

  private TagWeights() {}

  /** Tells a list from the name of a file that is missing. */
  static boolean isList(String text) {
    return text.matches(".*=[^/]*");
  }

  /** Collective. */
  static double[] of(Communicator comm, String list, Dataset data) throws JobException {
    if (!(data instanceof Mesh mesh)) {
      throw refusal(
          list, "there is no such file, and only a mesh from Gmsh, VTK or Exodus has tags");
    }
    double[] weights = new double[mesh.elementCount()];
    Arrays.fill(weights, UNWEIGHED);
    Matcher entry = ENTRY.matcher(list);
    for (int parsed = 0; parsed < list.length(); parsed = entry.end()) {
      if (!entry.find() || entry.group(2).startsWith("-")) {
        throw refusal(
            list, "expected a file, or TAG=WEIGHT,... with weights that are not negative");
      }
      double weight = Double.parseDouble(entry.group(2));
      for (int element : elementsOf(comm, entry.group(1), mesh, list)) {
        weights[element] = Math.max(weights[element], weight);
      }
    }
    Arrays.setAll(weights, element -> weights[element] == UNWEIGHED ? 1 : weights[element]);
    return weights;
  }

  private static int[] elementsOf(Communicator comm, String wanted, Mesh mesh, String list)
      throws JobException {
    boolean named = mesh.tags().stream().anyMatch(tag -> tag.name().equals(wanted));
    int[] elements =
        mesh.tags().stream()
            .filter(tag -> wanted.equals(named ? tag.name() : String.valueOf(tag.number())))
            .flatMapToInt(tag -> Arrays.stream(mesh.elementsTagged(tag)))
            .toArray();
    if (comm.allReduce(elements.length, Reduction.MAX) == 0) {
      List<String> known =
          mesh.tags().stream()
              .filter(tag -> comm.allReduce(mesh.elementsTagged(tag).length, Reduction.MAX) > 0)
              .map(tag -> tag.name().isEmpty() ? String.valueOf(tag.number()) : tag.name())
              .toList();
      throw refusal(list, "no element has the tag '" + wanted + "'; their tags are " + known);
    }
    return elements;
  }

  private static JobException refusal(String list, String cause) {
    return JobException.badInput("--weights " + list + ": " + cause);
  }
}
