package dev.ballast.benchmarks;

import java.util.Locale;
import java.util.stream.IntStream;

/** The workloads of {@code peers/zoltan_comm_bench.c}, drawing the same numbers. */
public enum ExchangeWorkload {
  TINY(Pattern.RANDOM, Action.FORWARD, 16, 1, 5000),
  HALO(Pattern.HALO, Action.FORWARD, 1_000_000, 1, 200),
  SHUFFLE(Pattern.RANDOM, Action.FORWARD, 1_000_000, 1, 5),
  SHUFFLE3(Pattern.RANDOM, Action.FORWARD, 1_000_000, 3, 3),
  BLOCKED(Pattern.BLOCKED, Action.FORWARD, 1_000_000, 1, 10),
  VARIABLE(Pattern.RANDOM, Action.FORWARD, 200_000, 0, 5),
  REVERSE(Pattern.RANDOM, Action.REVERSE, 1_000_000, 1, 5),
  CREATE(Pattern.RANDOM, Action.CREATE, 1_000_000, 1, 3);

  enum Pattern {
    RANDOM,
    HALO,
    BLOCKED
  }

  /** What is timed. */
  public enum Action {
    FORWARD,
    REVERSE,
    CREATE
  }

  private final Pattern pattern;
  public final Action action;

  /** On each rank. */
  private final int items;

  /** Doubles an item; 0 for sizes of 0 to 16. */
  private final int itemSize;

  /** In one timed batch. */
  public final int calls;

  ExchangeWorkload(Pattern pattern, Action action, int items, int itemSize, int calls) {
    this.pattern = pattern;
    this.action = action;
    this.items = items;
    this.itemSize = itemSize;
    this.calls = calls;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean hasVariableSizes() {
    return itemSize == 0;
  }

  public int width() {
    return hasVariableSizes() ? 1 : itemSize;
  }

  public int[] destinations(int rank, int ranks) {
    return IntStream.range(0, items).map(item -> destination(rank, ranks, item)).toArray();
  }

  public int[] sizes(int rank) {
    return IntStream.range(0, items)
        .map(item -> hasVariableSizes() ? draw(rank, item, 1) % 17 : itemSize)
        .toArray();
  }

  public double[] values(int rank) {
    int count = IntStream.of(sizes(rank)).sum();
    return IntStream.range(0, count).mapToDouble(i -> draw(rank, i, 2)).toArray();
  }

  private int destination(int rank, int ranks, int item) {
    return switch (pattern) {
      case RANDOM -> draw(rank, item, 0) % ranks;
      case HALO -> draw(rank, item, 0) % 100 == 0 ? (rank + 1) % ranks : -1;
      case BLOCKED -> (int) ((long) item * ranks / items);
    };
  }

  /** SplitMix64's output function on (rank, item, stream), top 31 bits. */
  static int draw(int rank, int item, int stream) {
    long z = (((long) rank << 40) + ((long) stream << 32) + item + 1) * 0x9e3779b97f4a7c15L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return (int) ((z ^ (z >>> 31)) >>> 33);
  }
}
