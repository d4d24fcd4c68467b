package dev.ballast.mesh.exodus;

import static java.util.Objects.requireNonNull;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Runs;
import dev.ballast.mesh.listing.ListedElements;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.mesh.table.TagNames;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns side sets and node sets into faces and points that pass on their tags. A set keeps its
 * number, unless a block or another set of that dimension has it.
 */
final class SetMarkers {
  private static final ExodusFile.Sides[] KINDS = ExodusFile.Sides.values();
  private static final int DIMENSIONS = 3;
  private static final int SHELL_FACES = 2;
  private static final int TRIANGLE_EDGES = 3;

  // An entry of a side set. The element is its row once it has arrived.
  private static final int SET = 0;
  private static final int KIND = 1;
  private static final int SIDE = 2;
  private static final int WIDTH = 3;

  private final Reading reading;
  private final ListedElements elements;
  private final Ownership run;
  private final Groups sideSets;
  private final Groups nodeSets;
  private final Map<ReferenceCell, int[][]> sidesOfShape = new EnumMap<>(ReferenceCell.class);

  /** For each element, its entries in side sets. */
  private final Lists<long[]> sides;

  private final boolean trianglesAreShells;

  private final long[] nodes;

  final SortedMap<Long, String> names;

  /** Collective. */
  SetMarkers(ExodusFile file, ListedElements elements) {
    reading = file.reading;
    this.elements = elements;
    Group group = reading.group;
    run = Ownership.consecutive(group, elements.size());
    sideSets = file.sideSets.fromRoot(group);
    nodeSets = file.nodeSets.fromRoot(group);
    names = new TreeMap<>(new TagNames(file.blockNames).ofAllRanks(group).byKey());
    Stream.of(Topology.values())
        .forEach(topology -> sidesOfShape.put(topology.shape, topology.sides()));
    Ownership entries = Runs.equal(group, file.sideSetSides.total());
    List<long[]> columns =
        Stream.of(file.sideSetElements, file.sideSetPositions, file.sideSetKinds, file.sideSetSides)
            .map(column -> column.take(entries, 1))
            .toList();
    sides = Runs.byRow(run, group.agree(() -> interleave(columns)), columns.size());
    nodes = file.nodeSetNodes.takeShare(ExodusFile.WIDTH);
    trianglesAreShells = guessWhetherTrianglesAreShells();
  }

  private static long[] interleave(List<long[]> columns) {
    long[] rows = ArrayKind.LONGS.allocate((long) columns.size() * columns.get(0).length);
    Arrays.setAll(rows, at -> columns.get(at % columns.size())[at / columns.size()]);
    return rows;
  }

  /** Collective: only a shell has a side above 3, and its third would hardly come without those. */
  private boolean guessWhetherTrianglesAreShells() {
    long greatest =
        reading.group.allReduce(
            IntStream.range(0, sides.values().length / WIDTH)
                .filter(entry -> kind(entry) == ExodusFile.Sides.EITHER)
                .mapToLong(this::sideAsGiven)
                .max()
                .orElse(0),
            Reduction.MAX);
    if (greatest > 0 && greatest <= TRIANGLE_EDGES) {
      reading.warn(
          greatest == TRIANGLE_EDGES
              ? "took the triangles' sides 1 to 3 as their edges; for a shell's numbering, name their type TRISHELL"
              : "took the triangles' sides 1 and 2 as the two faces of a shell, and not as edges");
    }
    return greatest != TRIANGLE_EDGES;
  }

  /**
   * Collective: returns the elements, with the tags of their faces if they are shells, and then the
   * markers.
   */
  ListedElements append() throws IOException {
    int[] nodeTags =
        number(
            nodeSets,
            IntStream.range(0, DIMENSIONS * nodeSets.count())
                .map(at -> at % DIMENSIONS == 0 ? 1 : 0)
                .toArray());
    int[] used = SharedFiles.agree(reading.group, this::dimensionsOfSideSets);
    reading.group.allReduce(Region.of(used), Reduction.MAX);
    int[] sideTags = number(sideSets, used);
    return reading.group.agree(
        () -> {
          ListedElements.Builder markers = new ListedElements.Builder();
          IntArrayList shells = new IntArrayList();
          LongArrayList shellTags = new LongArrayList();
          for (int element = 0; element < elements.size(); element++) {
            for (int entry = sides.start(element); entry < sides.end(element); entry++) {
              if (side(entry) < 0) {
                shells.add(element);
                shellTags.add(sideTags[set(entry)]);
              } else {
                addSide(element, (int) side(entry), sideTags[set(entry)], markers);
              }
            }
          }
          for (int at = 0; at < nodes.length; at += ExodusFile.WIDTH) {
            markers.addNode(nodes[at + ExodusFile.MEMBER]);
            markers.endElement(ReferenceCell.POINT, nodeTags[(int) nodes[at + ExodusFile.SET]]);
          }
          return elements
              .withMoreTags(shells.toIntArray(), shellTags.toLongArray())
              .followedBy(markers.build());
        });
  }

  private int set(int entry) {
    return (int) sides.values()[WIDTH * entry + SET];
  }

  @SuppressWarnings("EnumOrdinal") // All ranks run one release.
  private ExodusFile.Sides kind(int entry) {
    return KINDS[(int) sides.values()[WIDTH * entry + KIND]];
  }

  private long sideAsGiven(int entry) {
    return sides.values()[WIDTH * entry + SIDE];
  }

  /** Returns the side from 0; a shell's faces are -2 and -1. */
  private long side(int entry) {
    boolean ofShell =
        kind(entry) == ExodusFile.Sides.SHELL_FACES
            || (kind(entry) == ExodusFile.Sides.EITHER && trianglesAreShells);
    return sideAsGiven(entry) - 1 - (ofShell ? SHELL_FACES : 0);
  }

  private int[][] sidesOf(int element) {
    return requireNonNull(sidesOfShape.get(elements.shape(element)));
  }

  /** Returns for each set and dimension whether it has such a side on this rank. */
  private int[] dimensionsOfSideSets() throws MalformedFileException {
    int[] used = new int[DIMENSIONS * sideSets.count()];
    for (int element = 0; element < elements.size(); element++) {
      for (int entry = sides.start(element); entry < sides.end(element); entry++) {
        if (sideAsGiven(entry) < 1 || side(entry) >= sidesOf(element).length) {
          throw reading.error(
              "side set %d has the side %d of element %d, which has no such side"
                  .formatted(
                      sideSets.numbers().get(set(entry)),
                      sideAsGiven(entry),
                      run.address(element) + 1));
        }
        int dimension = elements.shape(element).dimension() - (side(entry) < 0 ? 0 : 1);
        used[DIMENSIONS * set(entry) + Math.min(DIMENSIONS - 1, dimension)] = 1;
      }
    }
    return used;
  }

  /** Returns the number of each set's tag, and names those tags. */
  private int[] number(Groups sets, int[] used) {
    int[] numbers = new int[sets.count()];
    int spare =
        IntStream.concat(
                names.keySet().stream().mapToInt(TagNames::number),
                sets.numbers().stream().mapToInt(number -> number))
            .max()
            .orElse(0);
    for (int set = 0; set < numbers.length; set++) {
      int first = DIMENSIONS * set;
      int[] dimensions =
          IntStream.range(0, DIMENSIONS)
              .filter(dimension -> used[first + dimension] != 0)
              .toArray();
      numbers[set] = sets.numbers().get(set);
      while (isTaken(dimensions, numbers[set])) {
        spare = spare % Integer.MAX_VALUE + 1;
        numbers[set] = spare;
      }
      if (numbers[set] != sets.numbers().get(set)) {
        reading.warn(
            "number %d of the %s becomes the tag %d, since another group of its dimension has its id"
                .formatted(sets.numbers().get(set), sets.kind(), numbers[set]));
      }
      for (int dimension : dimensions) {
        names.put(TagNames.key(dimension, numbers[set]), sets.names().get(set));
      }
    }
    return numbers;
  }

  private boolean isTaken(int[] dimensions, int number) {
    return Arrays.stream(dimensions)
        .anyMatch(dimension -> names.containsKey(TagNames.key(dimension, number)));
  }

  private void addSide(int element, int side, int tag, ListedElements.Builder markers) {
    Lists<long[]> ofElements = elements.nodes();
    int corners = 0;
    for (int position : sidesOf(element)[side]) {
      corners += position < elements.shape(element).corners() ? 1 : 0;
      if (position < ofElements.size(element)) {
        markers.addNode(ofElements.values()[ofElements.start(element) + position]);
      }
    }
    markers.endElement(
        switch (corners) {
          case 1 -> ReferenceCell.POINT;
          case 2 -> ReferenceCell.LINE;
          case 3 -> ReferenceCell.TRIANGLE;
          default -> ReferenceCell.QUADRILATERAL;
        },
        tag);
  }
}
