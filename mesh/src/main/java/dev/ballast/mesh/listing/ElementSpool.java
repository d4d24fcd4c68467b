package dev.ballast.mesh.listing;

import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.Spool;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.transport.Internal;

/** The elements of a file, on their way to the ranks. */
@Internal
public final class ElementSpool {
  /** The most nodes, or groups, of an element. */
  public static final int MOST = (1 << 12) - 1;

  // An element's head holds, from its lowest bit: its nodes' count, its groups' count, its shape
  // and its line.
  private static final int TAGS_SHIFT = 12;
  private static final int SHAPE_SHIFT = 24;
  private static final int LINE_SHIFT = 27;

  private final Reading reading;
  private final Spool heads;
  private final Spool nodes;
  private final Spool tags;

  public ElementSpool(Reading reading) {
    this.reading = reading;
    heads = reading.newSpool();
    nodes = reading.newSpool();
    tags = reading.newSpool();
  }

  /** Adds a node to the next element. */
  public void addNode(long id) {
    nodes.add(id);
  }

  /** Takes the numbers of the element's groups. A sign is an orientation, and 0 is none. */
  public void endElement(ReferenceCell shape, int nodeCount, int[] groups, long line) {
    int count = 0;
    for (int group : groups) {
      if (Math.abs(group) > 0) {
        tags.add(Math.abs(group));
        count++;
      }
    }
    heads.add(
        line << LINE_SHIFT
            | (long) shape.code() << SHAPE_SHIFT
            | (long) count << TAGS_SHIFT
            | nodeCount);
  }

  /** Collective: returns this rank's of equal runs. */
  public ListedElements take() {
    long[] lines = heads.takeShare(1);
    byte[] shapes = reading.group.agree(() -> new byte[lines.length]);
    int[] nodeCounts = reading.group.agree(() -> new int[lines.length]);
    int[] tagCounts = reading.group.agree(() -> new int[lines.length]);
    for (int element = 0; element < lines.length; element++) {
      long head = lines[element];
      nodeCounts[element] = (int) head & MOST;
      tagCounts[element] = (int) (head >> TAGS_SHIFT) & MOST;
      shapes[element] = (byte) ((head & ((1 << LINE_SHIFT) - 1)) >> SHAPE_SHIFT);
      lines[element] = head >>> LINE_SHIFT;
    }
    return new ListedElements(
        shapes, nodes.takeLists(nodeCounts), tags.takeLists(tagCounts), lines);
  }
}
