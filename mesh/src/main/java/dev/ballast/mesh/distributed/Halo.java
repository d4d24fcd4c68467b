package dev.ballast.mesh.distributed;

import dev.ballast.mesh.overlap.Roster;
import dev.ballast.plan.GhostExchange;
import dev.ballast.plan.columns.Rows;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The ghost exchange of a rank's cells or nodes. It knows only those that other ranks have too,
 * which lie just before the ghosts, so making it costs what the surface does.
 */
final class Halo {
  final GhostExchange exchange;
  private final Roster roster;

  /** For each neighbouring rank, the indices that it has copies of, and those that are its own. */
  private final Int2ObjectMap<int[]> sent = new Int2ObjectOpenHashMap<>();

  private final Int2ObjectMap<IntArrayList> received = new Int2ObjectOpenHashMap<>();

  /** Collective. */
  Halo(Group group, Roster roster) {
    this.roster = roster;
    exchange =
        GhostExchange.create(
            group,
            Arrays.copyOfRange(roster.ids(), roster.interior(), roster.owned()),
            Arrays.copyOfRange(roster.ids(), roster.owned(), roster.size()));
    int[] ranks = exchange.sendRanks();
    int[] starts = Rows.offsets(exchange.sendCounts());
    int[] indices = exchange.sendIndices();
    for (int place = 0; place < ranks.length; place++) {
      sent.put(
          ranks[place],
          Arrays.stream(indices, starts[place], starts[place + 1])
              .map(at -> roster.interior() + at)
              .toArray());
    }
    for (int ghost = roster.owned(); ghost < roster.size(); ghost++) {
      received.computeIfAbsent(roster.owners()[ghost], (int rank) -> new IntArrayList()).add(ghost);
    }
  }

  /** On every rank: copies one value of each that it owns to their ghosts. */
  void update(Region all) {
    exchange.update(shared(all, 1), 1, ghosts(all, 1));
  }

  /** Returns the part of a field that other ranks have copies of. */
  Region shared(Region all, int width) {
    return all.slice(
        (long) roster.interior() * width, (long) (roster.owned() - roster.interior()) * width);
  }

  Region ghosts(Region all, int width) {
    return all.slice(
        (long) roster.owned() * width, (long) (roster.size() - roster.owned()) * width);
  }

  /** Returns the ranks that this one sends to or receives from, with repeats. */
  IntStream peers() {
    return IntStream.concat(sent.keySet().intStream(), received.keySet().intStream());
  }

  /** Returns the own indices that a rank has as ghosts, in that rank's order. */
  int[] sentTo(int rank) {
    return sent.getOrDefault(rank, IntArrays.EMPTY_ARRAY);
  }

  /** Returns the indices of the ghosts that a rank owns, ascending. */
  int[] receivedFrom(int rank) {
    return received.containsKey(rank) ? received.get(rank).toIntArray() : IntArrays.EMPTY_ARRAY;
  }
}
