package dev.ballast.loadbalance.nets;

import dev.ballast.loadbalance.graph.Neighbourhood;
import dev.ballast.loadbalance.graph.Ownership;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.loadbalance.graph.SparseIndex;
import dev.ballast.loadbalance.input.Input;
import dev.ballast.loadbalance.input.Keys;
import dev.ballast.loadbalance.input.Kind;
import dev.ballast.loadbalance.input.LocalNets;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The nets that a rank's objects are in, numbered from 0, with those objects as their <em>own
 * pins</em>. Each net has a <em>home</em>, chosen by a hash, where its ranks meet. A rank speaks
 * once for each net, so a net of millions costs no rank more than its own pins.
 */
@Internal
public final class Incidence implements AutoCloseable {
  public final Ownership ownership;
  public final long[] ids;

  // Compressed rows of each net's own pins, ascending.
  public final int[] firstPins;
  public final int[] pins;

  /** The pins that each net has on all ranks. */
  public final long[] sizes;

  /** Of each net; none if the workload gives none. */
  public final double[] weights;

  private final Group group;
  private final CommPlan toHomes;

  /** Which of the nets whose home this rank is each arrival from the plan speaks for. */
  private final int[] homed;

  private final int homedCount;

  /** Collective. */
  public static Incidence ofNets(Input input) {
    Ownership ownership = Ownership.consecutive(Group.of(input.comm()), input.local().size());
    return new Incidence(
        ownership,
        PinLists.ofNets(input, ownership),
        input.has(Kind.NET_WEIGHTS)
            ? ownership.group().agree(() -> PinLists.bareWeights(input.local().nets()))
            : null);
  }

  /** Collective: makes a net of each object with its neighbours. */
  public static Incidence ofNeighbours(Input input, Neighbourhood graph) {
    return new Incidence(
        graph.halo().ownership(), PinLists.ofNeighbours(graph, input.local().ids()), null);
  }

  /** Takes the {@link PinLists#bareWeights}, or null if nets have no weights. */
  private Incidence(Ownership ownership, PinLists lists, long @Nullable [] bareWeights) {
    this.ownership = ownership;
    group = ownership.group();
    int[] numbers = group.agree(() -> new int[lists.netIds().length]);
    ids = group.agree(() -> number(lists.netIds(), numbers));
    firstPins = group.agree(() -> new int[ids.length + 1]);
    pins = group.agree(() -> transpose(lists.offsets(), numbers));
    toHomes =
        CommPlan.create(
            group, group.agree(() -> Arrays.stream(ids).mapToInt(this::home).toArray()));
    homed = group.agree(() -> new int[toHomes.receiveCount()]);
    long[] arrived = ArrayKind.LONGS.forward(group, toHomes, ids, 1);
    long[] homedIds = group.agree(() -> number(arrived, homed));
    homedCount = homedIds.length;
    sizes = combine(Reduction.SUM, this::ownPins);
    weights =
        bareWeights == null
            ? new double[0]
            : weigh(lists.weights(), numbers, leastWeights(bareWeights, homedIds));
  }

  /** Returns the distinct values, and fills in each one's place among them. */
  private static long[] number(long[] values, int[] numbers) {
    SparseIndex index = SparseIndex.of(values);
    long[] distinct = index.seal();
    for (int at = 0; at < values.length; at++) {
      numbers[at] = index.indexOf(values[at]);
    }
    return distinct;
  }

  /** Fills in the first pins, and returns the pins without repeats. */
  private int[] transpose(int[] offsets, int[] numbers) {
    int[] lastSeenBy = new int[ids.length];
    BitSet repeats = new BitSet();
    for (int object = 0; object < ownership.size(); object++) {
      for (int at = offsets[object]; at < offsets[object + 1]; at++) {
        if (lastSeenBy[numbers[at]] == object + 1) {
          repeats.set(at);
        } else {
          lastSeenBy[numbers[at]] = object + 1;
          firstPins[numbers[at]]++;
        }
      }
    }
    for (int net = 0; net < ids.length; net++) {
      firstPins[net + 1] += firstPins[net];
    }
    int[] objects = new int[firstPins[ids.length]];
    for (int object = ownership.size() - 1; object >= 0; object--) {
      for (int at = offsets[object]; at < offsets[object + 1]; at++) {
        if (!repeats.get(at)) {
          objects[--firstPins[numbers[at]]] = object;
        }
      }
    }
    return objects;
  }

  /** Collective: returns the key of the greatest bare weight of each net whose home this is. */
  private long[] leastWeights(long[] bareWeights, long[] homedIds) {
    long[] arrived = SparseAllToAll.deliver(group, bareWeights, 2, this::home);
    long[] keys = identities(Reduction.MAX);
    for (int at = 0; at < arrived.length; at += 2) {
      int net = Arrays.binarySearch(homedIds, arrived[at]);
      if (net >= 0) {
        keys[net] = Math.max(keys[net], arrived[at + 1]);
      }
    }
    return keys;
  }

  private double[] weigh(double[] ofEntries, int[] numbers, long[] leastAtHomes) {
    double[] greatest = group.agree(() -> new double[ids.length]);
    for (int at = 0; at < numbers.length; at++) {
      greatest[numbers[at]] = Math.max(greatest[numbers[at]], ofEntries[at]);
    }
    long[] keys = combine(Reduction.MAX, net -> Keys.of(greatest[net]), leastAtHomes);
    Arrays.setAll(greatest, net -> Keys.value(keys[net]));
    return greatest;
  }

  public int nets() {
    return ids.length;
  }

  public int ownPins(int net) {
    return firstPins[net + 1] - firstPins[net];
  }

  /** Tells whether all of a net's pins are on this rank. */
  public boolean isWhole(int net) {
    return ownPins(net) == sizes[net];
  }

  public double weight(int net) {
    return weights.length == 0 ? 1 : weights[net];
  }

  public int home(long id) {
    return Math.floorMod(HashCommon.murmurHash3(id), group.size());
  }

  /** Collective: returns for each net the combination of the values that its ranks give it. */
  public long[] combine(Reduction reduction, IntToLongFunction valueOfNet) {
    return combine(reduction, valueOfNet, identities(reduction));
  }

  private long[] identities(Reduction reduction) {
    long[] totals = group.agree(() -> new long[homedCount]);
    Arrays.fill(
        totals,
        reduction == Reduction.SUM
            ? 0
            : reduction == Reduction.MIN ? Long.MAX_VALUE : Long.MIN_VALUE);
    return totals;
  }

  private long[] combine(Reduction reduction, IntToLongFunction valueOfNet, long[] totals) {
    long[] own = group.agree(() -> new long[ids.length]);
    Arrays.setAll(own, valueOfNet);
    toHomes.postForward(Region.of(own), 1, reduction, homed, Region.of(totals)).await();
    toHomes.doReverse(group.agree(() -> ArrayKind.LONGS.select(totals, homed, 1)), 1, own);
    return own;
  }

  /** Collective: returns for each net the least or the greatest value of all its pins. */
  public long[] extreme(Reduction reduction, IntToLongFunction valueOfObject) {
    return combine(
        reduction,
        net -> {
          long extreme = valueOfObject.applyAsLong(pins[firstPins[net]]);
          for (int at = firstPins[net] + 1; at < firstPins[net + 1]; at++) {
            long value = valueOfObject.applyAsLong(pins[at]);
            extreme =
                reduction == Reduction.MIN ? Math.min(extreme, value) : Math.max(extreme, value);
          }
          return extreme;
        });
  }

  /**
   * Collective: returns the addresses of each net's pins on all ranks, in no fixed order. Unlike
   * all else here, it costs each of a net's ranks the whole net.
   */
  public Lists<long[]> wholePins() {
    Lists<long[]> own =
        group.agree(
            () ->
                new Lists<>(
                    ArrayKind.LONGS,
                    firstPins,
                    Arrays.stream(pins).mapToLong(ownership::address).toArray()));
    Lists<long[]> arrived = own.move(group, toHomes);
    return group
        .agree(() -> arrived.joinedBy(Buckets.byKey(homed, homedCount)).select(homed))
        .moveBack(group, toHomes);
  }

  /** Returns the nets that pass a test, by object. */
  public LocalNets byObject(IntPredicate kept, boolean weighted) {
    int[] offsets = new int[ownership.size() + 1];
    int[] nets = IntStream.range(0, nets()).filter(kept).toArray();
    for (int net : nets) {
      for (int at = firstPins[net]; at < firstPins[net + 1]; at++) {
        offsets[pins[at]]++;
      }
    }
    for (int object = 0; object < ownership.size(); object++) {
      offsets[object + 1] += offsets[object];
    }
    int[] entries = new int[offsets[ownership.size()]];
    for (int net : nets) {
      for (int at = firstPins[net]; at < firstPins[net + 1]; at++) {
        entries[--offsets[pins[at]]] = net;
      }
    }
    return new LocalNets(
        ArrayKind.LONGS.select(ids, entries, 1),
        offsets,
        null,
        weighted ? ArrayKind.DOUBLES.select(weights, entries, 1) : null);
  }

  @Override
  public void close() {
    toHomes.close();
  }
}
