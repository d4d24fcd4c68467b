package dev.ballast.contract;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** What a plan should do, worked out on one thread with every rank's input at hand. */
final class PlanModel {
  record Item(int rank, int index) {}

  final int[][] destinations;
  final int[][] sizes;

  PlanModel(int[][] destinations) {
    this.destinations = destinations;
    sizes = new int[destinations.length][];
    Arrays.setAll(sizes, rank -> Arrays.stream(destinations[rank]).map(d -> 1).toArray());
  }

  /** Draws destinations that are scattered, grouped, in long runs, or absent, rank by rank. */
  static PlanModel draw(int ranks, SplittableRandom random) {
    int[][] destinations = new int[ranks][];
    int most = random.nextInt(8) == 0 ? 4000 : 30;
    for (int rank = 0; rank < ranks; rank++) {
      int[] own =
          random.ints(random.nextInt(5) == 0 ? 0 : random.nextInt(most), -2, ranks).toArray();
      int turn = random.nextInt(ranks);
      switch (random.nextInt(4)) {
        case 0 ->
            own = Arrays.stream(own).sorted().map(d -> d < 0 ? d : (d + turn) % ranks).toArray();
        case 1 -> {
          for (int i = 0; i < own.length; i++) {
            own[i] = own[i / 70 * 70];
          }
        }
        default -> {}
      }
      destinations[rank] = own;
    }
    return new PlanModel(destinations);
  }

  List<Item> arrivals(int rank) {
    List<Item> arrivals = new ArrayList<>();
    for (int source = 0; source < destinations.length; source++) {
      for (int index = 0; index < destinations[source].length; index++) {
        if (destinations[source][index] == rank) {
          arrivals.add(new Item(source, index));
        }
      }
    }
    return arrivals;
  }

  /** Returns a rank's items that are sent, by ascending destination. */
  List<Item> departures(int rank) {
    return IntStream.range(0, destinations.length)
        .boxed()
        .flatMap(peer -> arrivals(peer).stream().filter(item -> item.rank() == rank))
        .toList();
  }

  List<Item> given(int rank) {
    return IntStream.range(0, destinations[rank].length).mapToObj(i -> new Item(rank, i)).toList();
  }

  int size(Item item) {
    return sizes[item.rank()][item.index()];
  }

  boolean isSent(Item item) {
    return destinations[item.rank()][item.index()] >= 0;
  }

  /** Returns the values of items one after another. Each depends on its item, place and a salt. */
  int[] values(List<Item> items, int width, int salt, int bound) {
    return items.stream()
        .flatMapToInt(
            item ->
                new SplittableRandom((long) salt << 40 | (long) item.rank() << 20 | item.index())
                    .ints((long) size(item) * width, 0, bound))
        .toArray();
  }

  boolean anyRankReceivesFromMoreThan(int limit) {
    return IntStream.range(0, destinations.length)
        .anyMatch(
            rank ->
                arrivals(rank).stream()
                        .mapToInt(Item::rank)
                        .filter(r -> r != rank)
                        .distinct()
                        .count()
                    > limit);
  }

  boolean anyRankSendsToMoreThan(int limit) {
    return IntStream.range(0, destinations.length)
        .anyMatch(
            rank ->
                Arrays.stream(destinations[rank])
                        .filter(d -> d >= 0 && d != rank)
                        .distinct()
                        .count()
                    > limit);
  }
}
