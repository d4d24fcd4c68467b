package dev.ballast.loadbalance.graph;

import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.IntToLongFunction;

/**
 * A rank's <em>ghosts</em>: the other ranks' vertices that its edges reach. They are numbered after
 * its own vertices, in order of address, so that each owner's arrive in one run.
 */
@Internal
public final class Halo implements AutoCloseable {
  private final Ownership ownership;
  private final long[] ghosts;
  private final StarForest owners;

  /**
   * The ranks that own ghosts. In a symmetric graph they are also those that have ghosts of this
   * rank's vertices.
   */
  final int[] neighbours;

  /** Each neighbour's first ghost, then the span. */
  final int[] firstGhosts;

  private Halo(Ownership ownership, long[] ghosts) {
    this.ownership = ownership;
    this.ghosts = ghosts;
    owners = ownership.visit(ghosts);
    IntArrayList ranks = new IntArrayList();
    IntArrayList firsts = new IntArrayList();
    for (int ghost = 0; ghost < ghosts.length; ) {
      int owner = ownership.owner(ghosts[ghost]);
      ranks.add(owner);
      firsts.add(ownership.size() + ghost);
      int next = Arrays.binarySearch(ghosts, ownership.address(owner + 1, 0));
      ghost = next < 0 ? -next - 1 : next;
    }
    firsts.add(span());
    neighbours = ranks.toIntArray();
    firstGhosts = firsts.toIntArray();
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
                  SparseIndex index = new SparseIndex(0, ownership.bound(), addresses.length);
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
    int[] extended = Arrays.copyOf(values, span());
    update(extended);
    return extended;
  }

  /** Collective: returns the vertices' values followed by their ghosts'. */
  public long[] extend(long[] values) {
    long[] extended = Arrays.copyOf(values, span());
    update(extended);
    return extended;
  }

  /** Returns this rank's vertices that have a ghost anywhere, in order. */
  public int[] shared() {
    BitSet shared = new BitSet();
    for (int vertex : owners.visited()) {
      shared.set(vertex);
    }
    return shared.stream().toArray();
  }

  /** Collective: returns a value for each ghost, which its owner works out. */
  public long[] ofGhosts(IntToLongFunction valueOf) {
    int[] roots = owners.visited();
    long[] answers = new long[roots.length];
    for (int leaf = 0; leaf < roots.length; leaf++) {
      answers[leaf] = valueOf.applyAsLong(roots[leaf]);
    }
    long[] values = new long[ghosts.length];
    owners.plan().doReverse(answers, 1, values);
    return values;
  }

  /**
   * Collective: returns a list for each ghost, which its owner makes from an array of the vertices
   * that are asked for.
   */
  public Lists<long[]> listsOfGhosts(Function<int[], Lists<long[]>> listsOf) {
    return group().agree(() -> listsOf.apply(owners.visited())).moveBack(group(), owners.plan());
  }

  /** Takes a label for one of this rank's vertices. */
  public interface Receiver {
    void receive(int vertex, int label);
  }

  /**
   * Collective among neighbours: tells the owners of some ghosts their labels. Each ghost is
   * followed by its own.
   */
  public void sendToOwners(IntArrayList labelled, Receiver receiver) {
    int[] left = new int[neighbours.length];
    for (int i = 0; i < labelled.size(); i += 2) {
      left[neighbourOf(labelled.getInt(i))]++;
    }
    long[][] messages = Parcels.allocate(left);
    for (int i = 0; i < labelled.size(); i += 2) {
      int ghost = labelled.getInt(i);
      int neighbour = neighbourOf(ghost);
      messages[neighbour][--left[neighbour]] =
          (long) labelled.getInt(i + 1) << Integer.SIZE
              | (address(ghost) - ownership.address(neighbours[neighbour], 0));
    }
    for (long[] message : group().sparse().neighbourAllToAll(neighbours, messages)) {
      for (long news : message) {
        receiver.receive((int) news, (int) (news >> Integer.SIZE));
      }
    }
  }

  private int neighbourOf(int ghost) {
    int at = Arrays.binarySearch(firstGhosts, ghost);
    return at < 0 ? -at - 2 : at;
  }

  @Override
  public void close() {
    owners.close();
  }
}
