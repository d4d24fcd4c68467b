package dev.ballast.ordering.colour;

import dev.ballast.loadbalance.graph.Halo;
import dev.ballast.loadbalance.nets.Incidence;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.plan.columns.Buckets;
import dev.ballast.plan.columns.Lists;
import dev.ballast.transport.Internal;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * All pins of a net must differ. A rank has the nets of its vertices whole, and keeps the set of
 * colours in each. So with up to 64 colours, a step takes time in a vertex's nets, however many
 * pins those have.
 */
@Internal
public final class NetConflicts extends Conflicts {
  /** The pins of each net, and the nets of each vertex and ghost. */
  private final Buckets pins;

  private final Buckets nets;

  private final long[] lowColours;

  /**
   * The other colours of the large nets. A small net's are read from its pins, since a set would
   * outweigh it.
   */
  private final Int2ObjectOpenHashMap<BitSet> highColours = new Int2ObjectOpenHashMap<>();

  private final int mostPinsIfSmall;

  private final BitSet taken = new BitSet();

  /** Collective: takes nets without repeated pins. */
  NetConflicts(Halo halo, Buckets pins) {
    super(halo);
    this.pins = pins;
    mostPinsIfSmall = Math.max(Long.SIZE, fewestColours() / Integer.SIZE);
    nets =
        halo.group()
            .agree(
                () -> Buckets.transposing(pins.starts(), pins.values(), pins.count(), halo.span()));
    lowColours = halo.group().agree(() -> new long[pins.count()]);
  }

  /** Collective: closes the incidence. */
  public static NetConflicts of(Incidence incidence) {
    try (incidence) {
      Lists<long[]> addresses = incidence.wholePins();
      int[] pins = incidence.ownership.group().agree(() -> new int[addresses.values().length]);
      return new NetConflicts(
          Halo.reaching(incidence.ownership, addresses.values(), pins),
          new Buckets(addresses.offsets(), pins));
    }
  }

  @Override
  long degree(int vertex) {
    long degree = 0;
    for (int at = nets.start(vertex); at < nets.end(vertex); at++) {
      degree += pins.size(nets.value(at)) - 1;
    }
    return degree;
  }

  @Override
  int fewestColours() {
    return IntStream.range(0, pins.count()).map(pins::size).max().orElse(1);
  }

  /** A net's pins take their turns one by one, so each needs to wait only for the one before it. */
  @Override
  Turns inTurn(int[] order) {
    int[] next = Arrays.copyOf(pins.starts(), pins.count());
    int[] waits = new int[size];
    for (int vertex : order) {
      for (int at = nets.start(vertex); at < nets.end(vertex); at++) {
        int net = nets.value(at);
        if (vertex < size && next[net] > pins.start(net)) {
          waits[vertex]++;
        }
        pins.values()[next[net]++] = vertex;
      }
    }
    System.arraycopy(pins.starts(), 0, next, 0, next.length);
    return new Turns() {
      @Override
      public int[] waits() {
        return waits;
      }

      @Override
      public void release(int vertex, IntArrayList ready) {
        for (int at = nets.start(vertex); at < nets.end(vertex); at++) {
          int net = nets.value(at);
          int pin = ++next[net] < pins.end(net) ? pins.value(next[net]) : size;
          if (pin < size && --waits[pin] == 0) {
            ready.add(pin);
          }
        }
      }
    };
  }

  @Override
  int leastFree(int vertex) {
    long low = lowColoursRound(vertex);
    return low != ALL_LOW
        ? Long.numberOfTrailingZeros(~low)
        : highColoursRound(vertex).nextClearBit(Long.SIZE);
  }

  @Override
  boolean isFree(int vertex, int colour) {
    return colour < Long.SIZE
        ? (lowColoursRound(vertex) & bit(colour)) == 0
        : !highColoursRound(vertex).get(colour);
  }

  private long lowColoursRound(int vertex) {
    long low = 0;
    for (int at = nets.start(vertex); at < nets.end(vertex); at++) {
      low |= lowColours[nets.value(at)];
    }
    return low;
  }

  private BitSet highColoursRound(int vertex) {
    taken.clear();
    for (int at = nets.start(vertex); at < nets.end(vertex); at++) {
      int net = nets.value(at);
      if (isLarge(net)) {
        taken.or(highColours(net));
      } else {
        for (int pin = pins.start(net); pin < pins.end(net); pin++) {
          taken.set(Math.max(0, colours[pins.value(pin)]));
        }
      }
    }
    return taken;
  }

  private boolean isLarge(int net) {
    return pins.size(net) > mostPinsIfSmall;
  }

  private BitSet highColours(int net) {
    return highColours.computeIfAbsent(net, (int unused) -> new BitSet());
  }

  /** No other pin has either colour, so both simply flip. */
  @Override
  void paint(int vertex, int colour) {
    int old = colours[vertex];
    super.paint(vertex, colour);
    long flipped = bit(old) | bit(colour);
    for (int at = nets.start(vertex); at < nets.end(vertex); at++) {
      lowColours[nets.value(at)] ^= flipped;
    }
    flipIfHigh(vertex, old);
    flipIfHigh(vertex, colour);
  }

  private void flipIfHigh(int vertex, int colour) {
    for (int at = nets.start(vertex); colour >= Long.SIZE && at < nets.end(vertex); at++) {
      if (isLarge(nets.value(at))) {
        highColours(nets.value(at)).flip(colour);
      }
    }
  }

  @Override
  void clear() {
    super.clear();
    Arrays.fill(lowColours, 0);
    highColours.clear();
  }

  @Override
  boolean clashesIn(int[] given) {
    int[] ofPins = ArrayKind.INTS.select(given, pins.values(), 1);
    for (int net = 0; net < pins.count(); net++) {
      Arrays.sort(ofPins, pins.start(net), pins.end(net));
      for (int at = pins.start(net) + 1; at < pins.end(net); at++) {
        if (ofPins[at] == ofPins[at - 1]) {
          return true;
        }
      }
    }
    return false;
  }
}
