package dev.ballast.mesh.metis;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.input.FormatReader;
import dev.ballast.mesh.input.Limits;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Runs;
import dev.ballast.mesh.input.Spool;
import dev.ballast.mesh.input.TextScanner;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.Rendezvous;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.util.Arrays;

/**
 * Reads a METIS mesh as its dual graph, with a net for each node. The header is {@code elements
 * [weights]}, and each element has a line with its weights and its nodes.
 */
@Internal
public final class MetisMeshReader implements FormatReader<Dataset> {
  /** The search for neighbours takes time in the square of this. */
  private static final int MAX_ELEMENTS_ON_A_NODE = 10_000;

  /** The nodes of METIS 4's element types, which stood where the number of weights now does. */
  private static final int[] NODES_OF_OLD_TYPE = {0, 3, 4, 8, 4};

  private final Reading reading;
  private final Adjacency adjacency;
  private final Spool weights;
  private final Spool lines;
  private final Spool sizes;
  private final Spool nodes;
  private final LongOpenHashSet ofElement = new LongOpenHashSet();
  private final LongArrayList listed = new LongArrayList();
  private int weightKinds;
  private boolean fitsOldType;

  public MetisMeshReader(Reading reading, Adjacency adjacency) {
    this.reading = reading;
    this.adjacency = adjacency;
    weights = reading.newSpool();
    lines = reading.newSpool();
    sizes = reading.newSpool();
    nodes = reading.newSpool();
  }

  @Override
  public void parse(TextScanner text) throws IOException {
    long elements = readHeader(text);
    for (long element = 0; element < elements; element++) {
      if (!text.skipComments()) {
        throw text.error(
            "the file ends after %d of %d elements; is it cut off?".formatted(element, elements));
      }
      readElement(text);
    }
    if (text.skipComments()) {
      throw text.error("there are more elements than the header's " + elements);
    }
    if (fitsOldType) {
      throw ambiguousHeader(text);
    }
  }

  private long readHeader(TextScanner text) throws IOException {
    if (!text.skipComments()) {
      throw text.error("the file is empty");
    }
    long elements = text.nextNatural("the number of elements, which starts a METIS mesh");
    long kinds = text.hasWord() ? text.nextNatural("the number of weights an element") : 0;
    text.endLineOrComment();
    if (elements == 0) {
      throw text.error("the mesh has no elements");
    }
    Limits.requireWithin(text, elements, reading.limit(Limits.MAX_OBJECTS), "elements");
    Limits.requireWithin(text, kinds, Limits.MAX_WEIGHTS, "weights an element");
    Limits.requireRoom(
        text, elements * Math.max(kinds, 1) * Limits.MIN_NUMBER_BYTES, elements + " elements");
    weightKinds = (int) kinds;
    fitsOldType = weightKinds < NODES_OF_OLD_TYPE.length && weightKinds > 0;
    return elements;
  }

  private void readElement(TextScanner text) throws IOException {
    for (int kind = 0; kind < weightKinds; kind++) {
      weights.addDouble(text.nextWeight("an element weight"));
    }
    long numbers = weightKinds;
    for (; text.hasWord(); numbers++) {
      long node = text.nextNatural("a node");
      // A collapsed element repeats a node, which counts once.
      if (ofElement.add(node)) {
        Limits.requireBelow(
            text, nodes.size(), reading.limit(Limits.MAX_PINS), "nodes in all the lists");
        nodes.add(node);
        listed.add(node);
      }
    }
    fitsOldType = fitsOldType && numbers == NODES_OF_OLD_TYPE[weightKinds];
    if (numbers == weightKinds) {
      throw fitsOldType ? ambiguousHeader(text) : text.expected("a node");
    }
    lines.add(text.line());
    sizes.add(listed.size());
    while (!listed.isEmpty()) {
      ofElement.remove(listed.popLong());
    }
  }

  private MalformedFileException ambiguousHeader(TextScanner text) {
    return text.error(
        "the header's %d may be an element type, as in METIS 4, or a number of weights; remove it, and put any weights in a file of their own"
            .formatted(weightKinds));
  }

  @Override
  public ObjectSet collect() throws IOException {
    Group group = reading.group;
    Ownership run = Runs.equal(group, sizes.total());
    Lists<long[]> nets = nodes.takeLists(sizes.takeInts(run));
    IdIndex index = new IdIndex();
    Lists<int[]> ofElements =
        group.agree(() -> nets.with(ArrayKind.INTS, index.internAll(nets.values())));
    Lists<long[]> ofNodes;
    try (Rendezvous homes =
        new Rendezvous(
            group,
            group.agree(() -> idsByNumber(nets.values(), ofElements.values(), index.size())))) {
      ofNodes =
          homes.joined(
              group.agree(
                  () -> {
                    Buckets own =
                        Buckets.transposing(
                            ofElements.offsets(), ofElements.values(), run.size(), index.size());
                    return new Lists<>(
                        ArrayKind.LONGS,
                        own.starts(),
                        Arrays.stream(own.values()).mapToLong(run::address).toArray());
                  }));
    }
    long[] ownLines = lines.take(run, 1);
    reading.check(() -> requireFewOnEachNode(run, nets, ofElements, ofNodes, ownLines));
    Lists<long[]> rows =
        group.agree(() -> new SharedNodes(run, ofElements, ofNodes)).dualGraph(adjacency);
    ObjectSet.Builder graph =
        ObjectSet.builder(Runs.ids(run))
            .neighbours(rows.offsets(), rows.values())
            .nets(nets.offsets(), nets.values());
    int kinds = (int) reading.fromRoot(weightKinds);
    if (kinds > 0) {
      weights.takeColumns(run, kinds).forEach(graph::addWeights);
    }
    return graph.build();
  }

  private static long[] idsByNumber(long[] ids, int[] numbers, int count) {
    long[] byNumber = new long[count];
    for (int at = 0; at < ids.length; at++) {
      byNumber[numbers[at]] = ids[at];
    }
    return byNumber;
  }

  private void requireFewOnEachNode(
      Ownership run,
      Lists<long[]> nets,
      Lists<int[]> ofElements,
      Lists<long[]> ofNodes,
      long[] ownLines)
      throws MalformedFileException {
    for (int element = 0; element < run.size(); element++) {
      for (int at = nets.start(element); at < nets.end(element); at++) {
        int node = ofElements.values()[at];
        if (ofNodes.size(node) > MAX_ELEMENTS_ON_A_NODE
            && ofNodes.values()[ofNodes.start(node) + MAX_ELEMENTS_ON_A_NODE]
                == run.address(element)) {
          throw reading.error(
              ownLines[element],
              "node %d is in more elements than the limit of %d"
                  .formatted(nets.values()[at], MAX_ELEMENTS_ON_A_NODE));
        }
      }
    }
  }
}
