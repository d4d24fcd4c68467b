package dev.ballast.mesh.overlap;

import dev.ballast.mesh.table.ElementTable;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.mesh.table.Marks;
import dev.ballast.mesh.table.MeshTable;
import dev.ballast.mesh.table.Rendezvous;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Lists;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The nodes of each of a rank's pieces: who owns them, and what tags they have on any rank. */
final class PieceNodes {
  private static final int GHOST = GhostLayers.BORDER + 1;

  private final MeshTable mesh;
  private final boolean byId;

  /** An <em>entry</em> for each node of each piece in turn: its row, and the piece. */
  private final IntArrayList rows = new IntArrayList();

  private final IntArrayList pieces = new IntArrayList();

  /** For each piece, where its entries start, and where those of its own cells end. */
  private final IntArrayList starts = IntArrayList.of(0);

  private final IntArrayList ownEnds = new IntArrayList();
  private final int[] entryOfRow;
  private final Marks.Builder localTags = new Marks.Builder();
  private final IdIndex tagIndex = new IdIndex();
  private final LongOpenHashSet tagged = new LongOpenHashSet();
  private final LongArrayList latestTag = new LongArrayList();

  /** For each piece in turn, its nodes, and their tags in that order. */
  record Result(List<Roster> rosters, List<Marks> tags) {}

  /** Unless nodes are to ascend by id, they come as the cells first use them. */
  PieceNodes(MeshTable mesh, boolean byId) {
    this.byId = byId;
    this.mesh = mesh;
    entryOfRow = new int[mesh.nodes().size()];
    Arrays.fill(entryOfRow, -1);
  }

  void add(int piece, Roster cells) {
    list(piece, cells, 0, cells.owned());
    ownEnds.add(rows.size());
    latestTag.size(rows.size());
    for (int cell = 0; cell < cells.owned(); cell++) {
      passOnTags(cells.rows()[cell]);
    }
    list(piece, cells, cells.owned(), cells.size());
    starts.add(rows.size());
  }

  private void list(int piece, Roster cells, int from, int to) {
    Lists<int[]> nodes = mesh.elements().nodes();
    int first = starts.topInt();
    for (int cell = from; cell < to; cell++) {
      for (int at = nodes.start(cells.rows()[cell]); at < nodes.end(cells.rows()[cell]); at++) {
        int row = nodes.values()[at];
        if (entryOfRow[row] < first) {
          entryOfRow[row] = rows.size();
          rows.add(row);
          pieces.add(piece);
        }
      }
    }
  }

  private void passOnTags(int cell) {
    ElementTable cells = mesh.elements();
    Marks marks = cells.marks();
    for (int mark = marks.start(cell); mark < marks.end(cell); mark++) {
      long tag = marks.value(mark);
      if (marks.kind(mark) == Marks.ELEMENT_TAG) {
        for (int position = 0; position < cells.nodes().size(cell); position++) {
          tag(cells.node(cell, position), tag);
        }
      } else if (marks.kind(mark) == Marks.SIDE_TAG) {
        for (int position : cells.shape(cell).sides()[marks.place(mark)]) {
          tag(cells.node(cell, position), tag);
        }
      } else if (marks.kind(mark) == Marks.NODE_TAG) {
        tag(cells.node(cell, marks.place(mark)), tag);
      }
    }
  }

  /** Most cells round a node bring the same tag, so the latest is tried before the set. */
  private void tag(int row, long tag) {
    int entry = entryOfRow[row];
    if (latestTag.set(entry, tag) != tag
        && tagged.add((long) entry << Integer.SIZE | tagIndex.intern(tag))) {
      localTags.add(entry, Marks.NODE_TAG, 0, tag);
    }
  }

  /** Collective, once all pieces have been added. */
  Result settle(Group group, int pieceCount) {
    long[] ids =
        group.agree(() -> ArrayKind.LONGS.select(mesh.nodes().ids(), rows.toIntArray(), 1));
    try (Rendezvous homes = new Rendezvous(group, ids)) {
      int[] visiting = ArrayKind.INTS.forward(group, homes.plan(), pieces.elements(), 1);
      byte[] claiming = ArrayKind.BYTES.forward(group, homes.plan(), group.agree(this::claims), 1);
      int[] slots = homes.slots();
      int[] ownerOfSlot =
          group
              .agree(
                  () ->
                      new NodeOwners(
                          group,
                          homes,
                          visiting,
                          IntStream.range(0, slots.length)
                              .map(at -> claiming[at] == 0 ? -1 : slots[at])
                              .toArray()))
              .choose(pieceCount);
      int[] owners =
          ArrayKind.INTS.reverse(
              group,
              homes.plan(),
              group.agree(() -> ArrayKind.INTS.select(ownerOfSlot, slots, 1)),
              1);
      int[] holders = homes.visitorCounts();
      int[] depths = group.agree(() -> depths(owners, holders));
      Lists<long[]> known = group.agree(() -> localTags.build(ids.length).lists());
      Lists<long[]> tags = mesh.tags().byKey().isEmpty() ? known : homes.joined(known);
      return group.agree(() -> byPiece(ids, owners, depths, tags));
    }
  }

  private byte[] claims() {
    byte[] claims = new byte[rows.size()];
    for (int piece = 0; piece < ownEnds.size(); piece++) {
      Arrays.fill(claims, starts.getInt(piece), ownEnds.getInt(piece), (byte) 1);
    }
    return claims;
  }

  private int[] depths(int[] owners, int[] holders) {
    int[] depths = new int[owners.length];
    Arrays.setAll(
        depths,
        entry ->
            owners[entry] != pieces.getInt(entry)
                ? GHOST
                : holders[entry] > 1 ? GhostLayers.BORDER : GhostLayers.INTERIOR);
    return depths;
  }

  private Result byPiece(long[] ids, int[] owners, int[] depths, Lists<long[]> tags) {
    Result result = new Result(new ArrayList<>(), new ArrayList<>());
    for (int piece = 0; piece < ownEnds.size(); piece++) {
      Roster entries =
          Roster.of(
              Rows.range(starts.getInt(piece), starts.getInt(piece + 1)),
              ids,
              owners,
              depths,
              byId);
      result.rosters.add(
          new Roster(
              ArrayKind.INTS.select(rows.elements(), entries.rows(), 1),
              entries.ids(),
              entries.owners(),
              entries.interior(),
              entries.owned()));
      result.tags.add(new Marks(tags.select(entries.rows())));
    }
    return result;
  }
}
