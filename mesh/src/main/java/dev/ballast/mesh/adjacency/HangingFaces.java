package dev.ballast.mesh.adjacency;

import dev.ballast.mesh.table.IdIndex;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Joins open faces that lie on each other without having the same corners, as at hanging nodes.
 *
 * <p>The search starts where two such faces share a node, and walks on over the corners of the
 * faces that it finds. So it needs no spatial index, takes time in the faces that it touches, and
 * never joins bodies that have no node in common. Its rounds number the small faces along one large
 * one.
 *
 * <p>A patch of overlapping faces is a crack, and stays open, if two of its nodes coincide, or if
 * its two sides are no refinements of each other: then some pair has no face with a shared corner.
 * It stays open too if there is a gap under a face whose corners the other side does not all have.
 */
final class HangingFaces {
  private final Group group;
  private final OpenFaces open;
  private final IdIndex faceAt = new IdIndex();

  /** Each overlap of one of this rank's faces, once. */
  private final Sightings pairs = new Sightings();

  private final PairIndex rowOfPair = new PairIndex();

  /** The classes of nodes that each face has looked round. */
  private final PairIndex searched = new PairIndex();

  private HangingFaces(Group group, OpenFaces open) {
    this.group = group;
    this.open = open;
  }

  /** Collective. */
  static void join(Group group, OpenFaces open, Joins.Builder joins) {
    Sightings first = new FaceDirectory(group, open).compareResidents();
    if (group.allReduce(first.size(), Reduction.MAX) > 0) {
      new HangingFaces(group, open).join(first, joins);
    }
  }

  private void join(Sightings first, Joins.Builder joins) {
    group.check(
        () -> {
          IntStream.range(0, open.size()).forEach(face -> faceAt.add(open.address(face)));
          IntStream.range(0, first.size())
              .forEach(row -> open.anchor(faceAt.find(first.face(row))));
        });
    FaceDirectory directory = new FaceDirectory(group, open);
    for (Sightings seen = first; group.allReduce(seen.size(), Reduction.MAX) > 0; ) {
      seen = walkOn(directory, seen);
    }
    boolean[] refused = refusePatches();
    group.check(
        () -> {
          for (int row = 0; row < pairs.size(); row++) {
            if (!refused[faceOf(row)]) {
              pairs.addAsJoin(row, open.element(faceOf(row)), joins);
            }
          }
        });
  }

  /** Keeps what is new, and looks round the corners that it brings. */
  private Sightings walkOn(FaceDirectory directory, Sightings seen) {
    IntArrayList faces = new IntArrayList();
    LongArrayList classes = new LongArrayList();
    DoubleArrayList shifts = new DoubleArrayList();
    group.check(
        () -> {
          for (int row : keepNew(seen)) {
            if ((pairs.verdict(row) & FaceOverlap.LOOSE) != 0) {
              continue;
            }
            int face = faceOf(row);
            for (int corner = 0; corner < pairs.otherCorners(row); corner++) {
              long nodeClass = pairs.otherClass(row, corner);
              if (open.cornerIn(face, nodeClass) < 0 && searched.add(face, nodeClass)) {
                faces.add(face);
                classes.add(nodeClass);
                pairs.shift(row).addTo(shifts);
              }
            }
          }
        });
    return directory.search(open, faces.toIntArray(), classes.toLongArray(), shifts.elements());
  }

  /**
   * Returns the rows that it has added. The shifts of one pair can differ by rounding, so they are
   * taken from the least up, and not as they happened to arrive.
   */
  private int[] keepNew(Sightings seen) {
    int[] order = Rows.range(0, seen.size());
    IntArrays.quickSort(order, (one, other) -> compareSizes(seen.shift(one), seen.shift(other)));
    int known = pairs.size();
    for (int row : order) {
      if (rowOfPair.add(faceAt.find(seen.face(row)), seen.other(row))) {
        pairs.add(seen, row);
      }
    }
    return Rows.range(known, pairs.size());
  }

  private static int compareSizes(Vector one, Vector other) {
    int order = Double.compare(Math.abs(one.x()), Math.abs(other.x()));
    order = order != 0 ? order : Double.compare(Math.abs(one.y()), Math.abs(other.y()));
    return order != 0 ? order : Double.compare(Math.abs(one.z()), Math.abs(other.z()));
  }

  private int faceOf(int row) {
    return faceAt.find(pairs.face(row));
  }

  /** Collective: refuses each unsound face, and then in rounds all that overlap a refused one. */
  private boolean[] refusePatches() {
    Buckets rows =
        group.agree(
            () ->
                Buckets.byKey(
                    IntStream.range(0, pairs.size()).map(this::faceOf).toArray(), open.size()));
    boolean[] refused = group.agree(() -> new boolean[open.size()]);
    int[] faces =
        group.agree(
            () -> IntStream.range(0, open.size()).filter(face -> !isSound(face, rows)).toArray());
    while (group.allReduce(faces.length, Reduction.MAX) > 0) {
      int[] latest = faces;
      long[] others = group.agree(() -> refuse(latest, rows, refused));
      try (CommPlan plan =
          CommPlan.create(group, Arrays.stream(others).mapToInt(OpenFaces::rankAt).toArray())) {
        faces =
            Arrays.stream(ArrayKind.LONGS.forward(group, plan, others, 1))
                .mapToInt(faceAt::find)
                .toArray();
      }
    }
    return refused;
  }

  /** Returns the addresses of the faces that overlap those newly refused. */
  private long[] refuse(int[] faces, Buckets rows, boolean[] refused) {
    LongArrayList others = new LongArrayList();
    for (int face : faces) {
      for (int at = rows.start(face); !refused[face] && at < rows.end(face); at++) {
        others.add(pairs.other(rows.value(at)));
      }
      refused[face] = true;
    }
    return others.toLongArray();
  }

  private boolean isSound(int face, Buckets rows) {
    int flags = 0;
    for (int at = rows.start(face); at < rows.end(face); at++) {
      flags |= pairs.verdict(rows.value(at));
    }
    boolean closed = Integer.bitCount(flags >> FaceOverlap.SHARED_SHIFT) == open.corners(face);
    return (flags & (FaceOverlap.CRACKED | FaceOverlap.LOOSE)) == 0
        && (closed || (flags & FaceOverlap.BULGES) == 0);
  }

  /** A set of pairs of a face and a long. */
  private static final class PairIndex {
    private final IdIndex values = new IdIndex();
    private final LongOpenHashSet pairs = new LongOpenHashSet();

    /** Returns false if the pair was there. */
    boolean add(int face, long value) {
      return pairs.add((long) face << Integer.SIZE | values.intern(value));
    }
  }
}
