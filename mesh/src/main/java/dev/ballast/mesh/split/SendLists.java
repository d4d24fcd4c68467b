package dev.ballast.mesh.split;

import dev.ballast.mesh.overlap.Distribution;
import dev.ballast.mesh.overlap.Roster;
import dev.ballast.mesh.table.IdIndex;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** For each of a rank's pieces, which of its cells or nodes each other piece has as ghosts. */
final class SendLists {
  private static final int OWNER = 0;
  private static final int HOLDER = 1;
  private static final int ID = 2;
  private static final int WIDTH = 3;

  private final long[] requests;
  private final Buckets byOwner;

  /** Collective: each piece tells the owners of its ghosts, in the order in which it has them. */
  SendLists(Group group, Distribution distribution, List<Roster> rosters) {
    LongArrayList asked = new LongArrayList();
    IntArrayList ranks = new IntArrayList();
    group.check(
        () -> {
          for (int local = 0; local < rosters.size(); local++) {
            Roster roster = rosters.get(local);
            for (int ghost = roster.owned(); ghost < roster.size(); ghost++) {
              ranks.add(distribution.rankOf(roster.owners()[ghost]));
              asked.add(roster.owners()[ghost]);
              asked.add(distribution.firstPiece() + (long) local);
              asked.add(roster.ids()[ghost]);
            }
          }
        });
    try (CommPlan plan = CommPlan.create(group, ranks.toIntArray())) {
      requests = ArrayKind.LONGS.forward(group, plan, asked.elements(), WIDTH);
    }
    byOwner =
        group.agree(
            () ->
                Buckets.byKey(
                    IntStream.range(0, requests.length / WIDTH)
                        .map(at -> (int) requests[WIDTH * at + OWNER] - distribution.firstPiece())
                        .toArray(),
                    rosters.size()));
  }

  /**
   * Calls back with another piece and an index in this one, in the order of that piece's ghosts.
   */
  void forEach(int local, Roster roster, Taker taker) {
    IdIndex index = IdIndex.of(Arrays.copyOfRange(roster.ids(), roster.interior(), roster.owned()));
    for (int at = byOwner.start(local); at < byOwner.end(local); at++) {
      int request = WIDTH * byOwner.value(at);
      taker.take(
          (int) requests[request + HOLDER], roster.interior() + index.find(requests[request + ID]));
    }
  }

  interface Taker {
    void take(int piece, int index);
  }
}
