package dev.ballast.loadbalance.graph;

import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;

/**
 * A rank's <em>ghosts</em>: the other ranks' vertices that its edges reach. They are numbered after
 * its own vertices, in order of address, so that each owner's arrive in one run.
 */
@Internal
public final class Halo implements AutoCloseable {
  private final Ownership ownership;
  private final long[] ghosts;
  private final StarForest owners;

  private Halo(Ownership ownership, long[] ghosts) {
    this.ownership = ownership;
    this.ghosts = ghosts;
    owners = ownership.visit(ghosts);
  }

  /**
   * Collective: returns the halo that holds those of these addresses that other ranks own.
   *
   * @param addresses negative ones are passed over
   * @param vertices filled with the number of each address's vertex or ghost
   */
  public static Halo reaching(Ownership ownership, long[] addresses, int[] vertices) {
    long[] ghosts =
        ownership
            .group()
            .agree(
                () -> {
                  SparseIndex index = new SparseIndex(0, ownership.total(), addresses.length);
                  for (long address : addresses) {
                    if (address >= 0 && !ownership.owns(address)) {
                      index.add(address);
                    }
                  }
                  long[] foreign = index.seal();
                  for (int i = 0; i < addresses.length; i++) {
                    if (ownership.owns(addresses[i])) {
                      vertices[i] = ownership.vertex(addresses[i]);
                    } else if (addresses[i] >= 0) {
                      vertices[i] = ownership.size() + index.indexOf(addresses[i]);
                    }
                  }
                  return foreign;
                });
    return new Halo(ownership, ghosts);
  }

  public Ownership ownership() {
    return ownership;
  }

  public Group group() {
    return ownership.group();
  }

  /** Returns the way from each ghost to its vertex. */
  StarForest owners() {
    return owners;
  }

  /** Returns the number of vertices and ghosts together. */
  public int span() {
    return ownership.size() + ghosts.length;
  }

  /** Returns the address of a vertex or a ghost. */
  public long address(int vertex) {
    int ghost = vertex - ownership.size();
    return ghost < 0 ? ownership.address(vertex) : ghosts[ghost];
  }

  /** Collective: copies the vertices' values to their ghosts. */
  public void update(int[] values) {
    owners.fetch(values, values, ownership.size());
  }

  /** Collective: copies the vertices' values to their ghosts. */
  public void update(long[] values) {
    owners.fetch(values, values, ownership.size());
  }

  /** Collective: returns the vertices' values followed by their ghosts'. */
  public int[] extend(int[] values) {
    int[] extended = group().agree(() -> Arrays.copyOf(values, span()));
    update(extended);
    return extended;
  }

  /** Collective: returns the vertices' values followed by their ghosts'. */
  public long[] extend(long[] values) {
    long[] extended = group().agree(() -> Arrays.copyOf(values, span()));
    update(extended);
    return extended;
  }

  @Override
  public void close() {
    owners.close();
  }
}
