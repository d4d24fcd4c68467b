package dev.ballast.mesh.io;

import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.Hosts;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.Marking;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.ReferenceCell;
import dev.ballast.mesh.table.TableBuilder;
import dev.ballast.plan.columns.ArrayKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Makes a mesh of what a Gmsh file lists. An element that is a face, an edge or a corner of another
 * is a <em>marker</em>, and only passes on its tags. The <em>cells</em> are the others, or those of
 * them that have the highest dimension, each kept where it is first listed. Their ids count from 0.
 */
final class GmshCells {
  private TableBuilder builder = new TableBuilder();
  private TableBuilder.Elements listed = builder.newElements();
  private final LongArrayList pairedIds = new LongArrayList();
  private final LongArrayList partnerIds = new LongArrayList();
  private boolean hasCells;
  private long ghosts;

  boolean isEmpty() {
    return !hasCells;
  }

  void addNode(long tag, double x, double y, double z) {
    builder.addNode(tag, x, y, z);
  }

  /**
   * Takes the numbers of the element's physical groups. A sign is an orientation, and 0 is none.
   */
  void addElement(ReferenceCell shape, long[] nodeTags, int[] groups) {
    listed.add(listed.size(), shape, nodeTags);
    hasCells |= shape != ReferenceCell.POINT;
    for (int group : groups) {
      if (Math.abs(group) > 0) {
        listed.tagLast(Math.abs(group));
      }
    }
  }

  void skipGhosts(int count) {
    ghosts += count;
  }

  void nameGroup(int dimension, int number, String name) {
    builder.nameTag(dimension, number, name);
  }

  void addPeriodicPairs(LongArrayList nodes, LongArrayList partners) {
    pairedIds.addAll(nodes);
    partnerIds.addAll(partners);
  }

  /** Can be called once. */
  Mesh toMesh(Elements wanted, Consumer<String> warnings) {
    // A file may pair nodes that it does not list, if it holds a part of a mesh.
    int[] pairs =
        IntStream.range(0, pairedIds.size())
            .filter(pair -> builder.indexOfNode(pairedIds.getLong(pair)) != IdIndex.ABSENT)
            .toArray();
    int[] paired =
        Arrays.stream(pairs).map(pair -> builder.indexOfNode(pairedIds.getLong(pair))).toArray();
    MeshTable all = builder.build(listed, wanted == Elements.ALL);
    builder = new TableBuilder(); // Frees its memory for the searches.
    listed = builder.newElements();
    if (ghosts > 0) {
      warnings.accept(
          "left out " + ghosts + " ghost cells, which belong to other files of this split mesh");
    }
    int[] firsts = GmshRepeats.firstOfEach(all.elements());
    BitSet markers = findMarkers(all);
    BitSet cells = chooseCells(all.elements(), firsts, markers, wanted, warnings);
    int[] tagged =
        markers.stream().filter(row -> all.elements().marks().lists().size(row) > 0).toArray();
    IntArrayList homeless = new IntArrayList();
    MeshTable mesh =
        Marking.apply(
            all.with(merge(all.elements(), cells, firsts)),
            all.elements().select(tagged),
            paired,
            ArrayKind.LONGS.select(partnerIds.elements(), pairs, 1),
            homeless::add);
    if (!homeless.isEmpty()) {
      warnings.accept(
          "left out the tags of "
              + homeless.size()
              + " points or lines that lie on no element that was read");
    }
    return Mesh.of(mesh);
  }

  private static BitSet findMarkers(MeshTable all) {
    ElementTable elements = all.elements();
    int highest = elements.dimension();
    int[] lower =
        IntStream.range(0, all.size())
            .filter(row -> elements.shape(row).dimension() < highest)
            .toArray();
    BitSet markers = new BitSet();
    if (lower.length > 0) {
      Hosts hosts = new Hosts(elements, all.nodes().size(), all.nodesOf(lower));
      for (int row : lower) {
        markers.set(
            row, elements.shape(row) == ReferenceCell.POINT || !hosts.of(elements, row).isEmpty());
      }
    }
    return markers;
  }

  private static BitSet chooseCells(
      ElementTable all, int[] firsts, BitSet markers, Elements wanted, Consumer<String> warnings) {
    int lowest = wanted == Elements.ALL ? 1 : all.dimension();
    long[] leftOut = new long[3];
    BitSet cells = new BitSet();
    for (int row = 0; row < all.size(); row++) {
      if (firsts[row] == row && !markers.get(row)) {
        int dimension = all.shape(row).dimension();
        if (dimension >= lowest) {
          cells.set(row);
        } else {
          leftOut[dimension]++;
        }
      }
    }
    if (leftOut[1] + leftOut[2] > 0) {
      warnings.accept(
          "left out %d shells and %d beams, which are not faces or edges of the other elements; --elements all takes them, as Elements.ALL does in a program"
              .formatted(leftOut[2], leftOut[1]));
    }
    return cells;
  }

  /** Returns the cells, each with the tags of all its repeats. */
  private static ElementTable merge(ElementTable all, BitSet cells, int[] firsts) {
    int[] rows = cells.stream().toArray();
    ElementTable chosen =
        rows.length == all.size()
            ? all
            : all.select(rows).withIds(LongStream.range(0, rows.length).toArray());
    if (IntStream.range(0, firsts.length)
        .noneMatch(row -> firsts[row] != row && cells.get(firsts[row]))) {
      return chosen;
    }
    Marks.Builder tags = new Marks.Builder();
    for (int row = 0; row < firsts.length; row++) {
      if (cells.get(firsts[row])) {
        tags.addAll(Arrays.binarySearch(rows, firsts[row]), all.marks(), row);
      }
    }
    return chosen.withMarks(tags.build(rows.length));
  }
}
