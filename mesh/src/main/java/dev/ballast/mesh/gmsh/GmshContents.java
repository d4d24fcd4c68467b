package dev.ballast.mesh.gmsh;

import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Runs;
import dev.ballast.mesh.input.Spool;
import dev.ballast.mesh.listing.Assembly;
import dev.ballast.mesh.listing.ElementSpool;
import dev.ballast.mesh.listing.ListedElements;
import dev.ballast.mesh.listing.ListedNodes;
import dev.ballast.mesh.listing.Listing;
import dev.ballast.mesh.listing.Repeats;
import dev.ballast.mesh.table.NodeTable;
import dev.ballast.mesh.table.TagNames;
import dev.ballast.transport.engine.Group;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a Gmsh file lists, on its way to the ranks. */
final class GmshContents {
  final Reading reading;
  final ElementSpool elements;

  /** Format 4.1 lists a block's tags apart from its positions. */
  private final Spool nodeTags;

  private final Spool nodeLines;
  private final Spool coordinates;

  private final Spool pairs;
  private final SortedMap<Long, String> names = new TreeMap<>();

  // Known to rank 0.
  private long soundPairs;
  private long ghosts;
  long lastLine;

  GmshContents(Reading reading) {
    this.reading = reading;
    elements = new ElementSpool(reading);
    nodeTags = reading.newSpool();
    nodeLines = reading.newSpool();
    coordinates = reading.newSpool();
    pairs = reading.newSpool();
  }

  void addNodeTag(long tag, long line) {
    nodeTags.add(tag);
    nodeLines.add(line);
  }

  void addCoordinate(double value) {
    coordinates.addDouble(value);
  }

  void skipGhosts(long count) {
    ghosts += count;
  }

  void nameGroup(int dimension, int number, String name) {
    TagNames.put(names, TagNames.key(dimension, number), name);
  }

  void addPair(long node, long partner) {
    pairs.add(node);
    pairs.add(partner);
  }

  /** Vouches for so many more pairs, whose section has turned out whole. */
  void keepPairs(long count) {
    soundPairs += count;
  }

  /** Collective. */
  Assembly assemble(boolean mixed) throws IOException {
    Group group = reading.group;
    if (ghosts > 0) {
      reading.warn(
          "left out " + ghosts + " ghost cells, which belong to other files of this split mesh");
    }
    ListedElements listed = Repeats.merge(group, elements.take());
    long line = reading.fromRoot(lastLine);
    if (listed.dimension(group) == 0) {
      throw reading.error(line, "the file has no line, surface or volume elements");
    }
    Ownership run = Runs.equal(group, nodeTags.total());
    ListedNodes nodes =
        new ListedNodes(
            new NodeTable(nodeTags.take(run, 1), coordinates.takeDoubles(run, 3)),
            nodeLines.take(run, 1),
            /* mayRepeat= */ false);
    return new Assembly(
        reading,
        new Listing(
            nodes,
            listed,
            0,
            pairs.take(Runs.equal(group, reading.fromRoot(soundPairs)), 2),
            new TagNames(names),
            List.of()),
        mixed);
  }
}
