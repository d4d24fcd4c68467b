package dev.ballast.mesh.listing;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.graph.SparseIndex;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Runs;
import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.Marking;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.mesh.table.TagNames;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Makes a distributed mesh of a {@link Listing}. An element that is a face, an edge or a corner of
 * another is a <em>marker</em>, and only passes on its tags. The <em>cells</em> are the others, or
 * those of them that have the highest dimension. They stay on their ranks, with ids that count from
 * 0 in the file's order.
 */
@Internal
public final class Assembly {
  private final Reading reading;
  private final Group group;
  private final boolean mixed;
  private final int highest;

  /** This rank's elements that may be cells. The listing's own markers follow them. */
  private final int candidates;

  private final long[] pairs;
  private final List<double[]> weights;
  private final NodeHomes homes;
  private final IdIndex index;
  private final MeshTable all;

  /**
   * Collective: keeps none of the listing's large arrays.
   *
   * @param mixed whether shells and beams are cells too
   */
  public Assembly(Reading reading, Listing listing, boolean mixed) throws IOException {
    this.reading = reading;
    this.mixed = mixed;
    group = reading.group;
    ListedElements listed = listing.elements();
    highest = listed.dimension(group);
    candidates = listed.size() - listing.markers();
    pairs = listing.pairs();
    weights = listing.weights();
    // A rank that is alone keeps all nodes, in the file's order.
    homes =
        new NodeHomes(
            reading,
            listing.nodes(),
            group.agree(
                () ->
                    group.size() == 1
                        ? IdIndex.distinct(listing.nodes().table().ids())
                        : SparseIndex.of(listed.nodes().values()).seal()));
    index = group.agree(() -> IdIndex.of(homes.found.ids()));
    Lists<int[]> nodes =
        group.agree(
            () -> listed.nodes().with(ArrayKind.INTS, index.findAll(listed.nodes().values())));
    reading.check(() -> requireDefined(listed, nodes));
    SortedMap<Long, String> names = new TreeMap<>(listing.names().byKey());
    Marks tags = group.agree(() -> marks(listed, names));
    all =
        new MeshTable(
            new ElementTable(new long[listed.size()], listed.shapes(), nodes, tags),
            homes.found,
            new TagNames(names).ofAllRanks(group),
            mixed);
  }

  private void requireDefined(ListedElements listed, Lists<int[]> nodes)
      throws MalformedFileException {
    int at = IntArrayList.wrap(nodes.values()).indexOf(IdIndex.ABSENT);
    if (at >= 0) {
      throw reading.error(
          listed.line(Rows.rowOf(nodes.offsets(), at)),
          "the element uses node " + listed.nodes().values()[at] + ", which has not been defined");
    }
  }

  /** Returns the elements' tags, and adds any that have no name to the names. */
  private static Marks marks(ListedElements listed, SortedMap<Long, String> names) {
    Lists<long[]> numbers = Runs.distinct(listed.tags());
    long[] marks = ArrayKind.LONGS.allocate((long) Marks.WIDTH * numbers.values().length);
    LongOpenHashSet used = new LongOpenHashSet();
    for (int element = 0; element < listed.size(); element++) {
      for (int at = numbers.start(element); at < numbers.end(element); at++) {
        long key = TagNames.key(listed.shape(element).dimension(), (int) numbers.values()[at]);
        Marks.pack(marks, at, Marks.ELEMENT_TAG, 0, key);
        used.add(key);
      }
    }
    used.forEach((long key) -> names.putIfAbsent(key, ""));
    return new Marks(new Lists<>(ArrayKind.LONGS, numbers.offsets(), marks, Marks.WIDTH));
  }

  /** Collective: returns a {@link Mesh}; or an {@link ObjectSet}, if all elements are points. */
  public Dataset finish() {
    try (homes) {
      return highest == 0 ? points() : mesh();
    }
  }

  private ObjectSet points() {
    Ownership run = Ownership.consecutive(group, candidates);
    int[] nodes = Arrays.copyOf(all.elements().nodes().values(), candidates);
    ObjectSet.Builder points =
        ObjectSet.builder(Runs.ids(run)).coordinates(3, all.nodes().select(nodes).coordinates());
    weights.forEach(points::addWeights);
    return points.build();
  }

  private Mesh mesh() {
    ElementTable elements = all.elements();
    Ownership listed = Ownership.consecutive(group, all.size());
    int[] lower =
        group.agree(
            () ->
                IntStream.range(0, all.size())
                    .filter(row -> elements.shape(row).dimension() < highest)
                    .toArray());
    Parts parts = new Parts(homes, index, listed, all, lower);
    BitSet markers =
        group.allReduce(lower.length, Reduction.MAX) == 0 ? new BitSet() : parts.lyingOn(all);
    Arrays.stream(lower)
        .filter(row -> row >= candidates || elements.shape(row) == ReferenceCell.POINT)
        .forEach(markers::set);
    int[] cells = chooseCells(lower, markers);
    Ownership run = Ownership.consecutive(group, cells.length);
    MeshTable bare =
        group.agree(
            () ->
                all.with(
                    (cells.length == all.size() ? elements : elements.select(cells))
                        .withIds(Runs.ids(run))));
    return Mesh.of(
        mark(bare, parts, markers),
        weights.stream().map(kind -> ArrayKind.DOUBLES.select(kind, cells, 1)).toList());
  }

  private int[] chooseCells(int[] lower, BitSet markers) {
    BitSet cells = new BitSet();
    cells.set(0, candidates);
    cells.andNot(markers);
    long[] leftOut = new long[3];
    for (int row : lower) {
      if (!mixed && cells.get(row)) {
        cells.clear(row);
        leftOut[all.elements().shape(row).dimension()]++;
      }
    }
    group.allReduce(Region.of(leftOut), Reduction.SUM);
    if (leftOut[1] + leftOut[2] > 0) {
      reading.warn(
          "left out %d shells and %d beams, which are not faces or edges of the other elements; --elements all takes them, as Elements.ALL does in a program"
              .formatted(leftOut[2], leftOut[1]));
    }
    return group.agree(() -> cells.stream().toArray());
  }

  /** Returns the cells with the tags of the markers on them, and the partners of their nodes. */
  private MeshTable mark(MeshTable cells, Parts parts, BitSet markers) {
    long[] nodeIds =
        IntStream.range(0, pairs.length / 2).mapToLong(pair -> pairs[2 * pair]).toArray();
    long[] arrived =
        homes.passOn(
            nodeIds,
            new Lists<>(
                ArrayKind.LONGS,
                IntStream.rangeClosed(0, nodeIds.length).map(pair -> 2 * pair).toArray(),
                pairs));
    ElementTable tagged =
        parts.table.select(
            IntStream.range(0, parts.table.size())
                .filter(part -> parts.table.marks().lists().size(part) > 0)
                .toArray());
    BitSet elsewhere = new BitSet();
    MeshTable marked =
        group.agree(
            () ->
                Marking.apply(
                    cells,
                    tagged,
                    IntStream.range(0, arrived.length / 2)
                        .map(pair -> index.find(arrived[2 * pair]))
                        .toArray(),
                    IntStream.range(0, arrived.length / 2)
                        .mapToLong(pair -> arrived[2 * pair + 1])
                        .toArray(),
                    elsewhere::set));
    BitSet placed =
        parts.report(
            IntStream.range(0, tagged.size())
                .filter(part -> !elsewhere.get(part))
                .mapToLong(part -> tagged.ids()[part])
                .toArray());
    long homeless =
        reading.sum(
            markers.stream()
                .filter(row -> !placed.get(row) && all.elements().marks().lists().size(row) > 0)
                .count());
    if (homeless > 0) {
      reading.warn(
          "left out the tags of "
              + homeless
              + " points or lines that lie on no element that was read");
    }
    return marked;
  }
}
