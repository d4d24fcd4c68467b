package dev.ballast.cli;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Hierarchy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * The value of {@code -k}: a number, or a hierarchy such as {@code 4x8} or {@code 2x8+4}.
 *
 * @param hierarchy null for a plain number, which may then be out of range
 */
record Parts(String text, int count, @Nullable Hierarchy hierarchy) {
  static final String HELP =
      "or a hierarchy: 4x8 is 4 nodes of 8 parts, and 2x8+4 is two of 8 and one of 4.";

  /** Makes them from the command line. */
  static final class Converter implements ITypeConverter<Parts> {
    @Override
    public Parts convert(String text) {
      try {
        if (text.matches("[-+]?\\d+")) {
          return of(Integer.parseInt(text));
        }
        Hierarchy hierarchy = hierarchy(text);
        return new Parts(text, hierarchy.partCount(), hierarchy);
      } catch (NumberFormatException e) {
        throw new TypeConversionException(
            "'" + text + "' is not an int, nor a hierarchy such as 4x8 or 8+8+4");
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("'" + text + "': " + e.getMessage());
      }
    }
  }

  static Parts of(int count) {
    return new Parts(String.valueOf(count), count, null);
  }

  /** A term's first factor counts nodes, and a lone number is one node of so many parts. */
  private static Hierarchy hierarchy(String text) {
    List<Hierarchy> nodes = new ArrayList<>();

    for (String term : text.split("\\+", -1)) {
      int[] sizes = Arrays.stream(term.split("[xX]", -1)).mapToInt(Integer::parseInt).toArray();
      Hierarchy whole = Hierarchy.of(sizes);
      nodes.addAll(
          sizes.length == 1
              ? List.of(whole)
              : Collections.nCopies(
                  sizes[0], Hierarchy.of(Arrays.copyOfRange(sizes, 1, sizes.length))));
    }
    return Hierarchy.of(nodes);
  }

  Balancer.Builder applyTo(Balancer.Builder balancer) {
    return hierarchy == null ? balancer.parts(count) : balancer.hierarchy(hierarchy);
  }

  /** picocli calls it, and a record's own takes long to link. */
  @Override
  public String toString() {
    return text;
  }

  /** Returns what the report repeats of them. */
  Map<String, Object> facts() {
    return hierarchy == null ? Map.of() : Map.of("hierarchy", text);
  }
}
