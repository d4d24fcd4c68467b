package dev.ballast.loadbalance.quality;

import dev.ballast.loadbalance.input.Input;
import dev.ballast.loadbalance.input.LocalObjects;
import dev.ballast.loadbalance.input.NeighbourParts;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;

/** How much of the graph crosses between parts. */
public record Boundary(long edges, long edgeCut, long commVolume) {
  /** Collective: each rank counts its own objects' neighbour entries. */
  public static Boundary measure(Input input, int[] parts, int partCount) {
    LocalObjects local = input.local();
    int[] neighbourParts = NeighbourParts.lookUp(input.comm(), local, parts);
    long[] sums =
        Group.of(input.comm()).agree(() -> count(local, parts, neighbourParts, partCount));
    input.comm().allReduce(Region.of(sums), Reduction.SUM);
    return new Boundary(sums[0] / 2, sums[1] / 2, sums[2]);
  }

  private static long[] count(
      LocalObjects local, int[] parts, int[] neighbourParts, int partCount) {
    long[] ids = local.ids();
    int[] offsets = local.offsets();
    long[] neighbourIds = local.neighbourIds();
    int[] lastSeenBy = new int[partCount]; // an object's index plus one
    long entries = 0;
    long cutEntries = 0;
    long volume = 0;
    for (int i = 0; i < ids.length; i++) {
      for (int entry = offsets[i]; entry < offsets[i + 1]; entry++) {
        entries += neighbourIds[entry] == ids[i] ? 0 : 1;
        int other = neighbourParts[entry];
        if (other != parts[i]) {
          cutEntries++;
          volume += lastSeenBy[other] == i + 1 ? 0 : 1;
          lastSeenBy[other] = i + 1;
        }
      }
    }
    return new long[] {entries, cutEntries, volume};
  }

  @Override
  public String toString() {
    return edgeCut + " of " + edges + " edges cut, communication volume " + commVolume;
  }
}
