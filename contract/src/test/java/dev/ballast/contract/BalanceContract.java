package dev.ballast.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.loadbalance.Arrivals;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Field;
import dev.ballast.loadbalance.Fields;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Moves;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.ordering.Colourer;
import dev.ballast.ordering.Distance;
import dev.ballast.ordering.NestedDissection;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.Directory;
import dev.ballast.transport.Communicator;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

final class BalanceContract {
  /** Enough for the graph method to coarsen them before it gathers them. */
  private static final int OBJECTS = 4500;

  private static final int COLUMNS = 60;
  private static final int GROUPED = 200;
  private static final int PARTS = 7;
  private static final int RING = 150;

  /** What one rank alone gets. It is worked out once in a process, since every run needs it. */
  private static final Map<Method, Expected> EXPECTED = new ConcurrentHashMap<>();

  private record Expected(Partition first, Partition next) {
    static Expected of(Communicator alone, Method method) {
      long[] all = LongStream.range(0, OBJECTS).toArray();
      Partition first = partition(alone, method, all);
      return new Expected(first, repartition(alone, method, all, first));
    }
  }

  private BalanceContract() {}

  private static Workload.Builder objects(long[] ids) {
    return Workload.builder(ids).coordinates(3, positions(ids));
  }

  /** Links the objects as a grid that wraps round. */
  private static Workload.Builder linked(long[] ids) {
    return objects(ids)
        .neighbours(
            IntStream.rangeClosed(0, ids.length).map(object -> 4 * object).toArray(),
            Arrays.stream(ids)
                .flatMap(id -> LongStream.of(id - COLUMNS, id - 1, id + 1, id + COLUMNS))
                .map(id -> Math.floorMod(id, OBJECTS))
                .toArray());
  }

  private static Partition partition(Communicator comm, Method method, long[] ids) {
    double[] weights = Arrays.stream(ids).mapToDouble(id -> 1 + (id % 3) / 7.0).toArray();
    Workload work = (method.isMultilevel() ? linked(ids) : objects(ids)).weights(weights).build();
    return Balancer.builder(comm).method(method).parts(PARTS).build().partition(work);
  }

  /** The load has drifted, the first ids have formed groups of four, and two targets changed. */
  private static Partition repartition(
      Communicator comm, Method method, long[] ids, Partition previous) {
    Workload work =
        linked(ids)
            .weights(Arrays.stream(ids).mapToDouble(id -> 1 + id / 300.0).toArray())
            .groups(Arrays.stream(ids).map(id -> id < GROUPED ? id / 4 : -1).toArray())
            .migrationSizes(Arrays.stream(ids).mapToInt(id -> (int) (id % 5)).toArray())
            .build();
    Balancer balancer =
        Balancer.builder(comm).method(method).targetSizes(1, 1, 2, 1, 0, 1, 1).build();
    return balancer.repartition(work, previous);
  }

  public static void everyMethodPartitionsMigratesAndRepartitionsAsOneRankAloneDoes(
      Communicator comm) {
    Communicator alone = comm.split(comm.rank(), 0);
    long[] mine =
        LongStream.range(0, OBJECTS).filter(id -> id % comm.size() == comm.rank()).toArray();
    for (Method method : Method.values()) {
      Expected both = EXPECTED.computeIfAbsent(method, any -> Expected.of(alone, method));
      Partition expected = both.first();
      Partition partition = partition(comm, method, mine);
      assertThat(partition.parts()).isEqualTo(partsOf(mine, expected));

      long[] arrived;
      try (CommPlan move = partition.migrationPlan()) {
        arrived = new long[move.receiveCount()];
        move.doForward(mine, 1, arrived);
      }
      assertThat(Arrays.stream(arrived).sorted().toArray()).isEqualTo(idsOn(comm, expected));

      Partition expectedNext = both.next();
      Partition next = repartition(comm, method, arrived, partition);
      assertThat(next.parts()).isEqualTo(partsOf(arrived, expectedNext));
      assertThat(next.movedSize()).isPositive().isEqualTo(expectedNext.movedSize());
      int[] parts = expectedNext.parts();
      assertThat(IntStream.range(0, GROUPED).filter(id -> parts[id] != parts[id / 4 * 4]))
          .isEmpty();
    }
  }

  public static void coloursAndOrdersAreThoseOfOneRankAlone(Communicator comm) {
    Communicator alone = comm.split(comm.rank(), 0);
    long[] mine = LongStream.range(0, RING).filter(id -> id % comm.size() == comm.rank()).toArray();
    Workload all = ring(LongStream.range(0, RING).toArray());
    int[] colours =
        Colourer.builder(alone)
            .distance(Distance.TWO)
            .evenClasses(true)
            .build()
            .colour(all)
            .colours();
    assertThat(
            Colourer.builder(comm)
                .distance(Distance.TWO)
                .evenClasses(true)
                .build()
                .colour(ring(mine))
                .colours())
        .isEqualTo(Arrays.stream(mine).mapToInt(id -> colours[(int) id]).toArray());
    long[] positions = NestedDissection.builder(alone).build().order(all).positions();
    assertThat(NestedDissection.builder(comm).build().order(ring(mine)).positions())
        .isEqualTo(Arrays.stream(mine).map(id -> positions[(int) id]).toArray());
  }

  private static Workload ring(long[] ids) {
    return Workload.builder(ids)
        .neighbours(
            IntStream.rangeClosed(0, ids.length).map(object -> 2 * object).toArray(),
            Arrays.stream(ids)
                .flatMap(id -> LongStream.of(id + RING - 1, id + 1))
                .map(id -> id % RING)
                .toArray())
        .build();
  }

  public static void fieldsOfEveryKindFollowTheirObjects(Communicator comm) {
    long[] mine =
        LongStream.range(0, OBJECTS).filter(id -> id % comm.size() == comm.rank()).toArray();
    Partition partition = partition(comm, Method.HSFC, mine);
    Fields fields = new Fields();
    Field<double[]> positions = fields.add(positions(mine), 3);
    Field<long[]> lists = fields.addLists(offsets(mine), lists(mine));
    Field<List<String>> names = fields.add(names(mine), PlanContract.TEXT);
    Directory directory = Directory.create(comm);

    Moves moves = partition.moves();
    Arrivals arrived = partition.migrate(fields, directory);

    long[] ids = arrived.ids();
    Partition expected =
        partition(comm.split(comm.rank(), 0), Method.HSFC, LongStream.range(0, OBJECTS).toArray());
    assertThat(Arrays.stream(ids).sorted().toArray()).isEqualTo(idsOn(comm, expected));
    assertThat(arrived.parts()).isEqualTo(partsOf(ids, expected));
    assertThat(arrived.get(positions)).isEqualTo(positions(ids));
    assertThat(arrived.offsets(lists)).isEqualTo(offsets(ids));
    assertThat(arrived.get(lists)).isEqualTo(lists(ids));
    assertThat(arrived.get(names)).isEqualTo(names(ids));
    assertThat(moves.importIds())
        .isEqualTo(Arrays.stream(ids).filter(id -> id % comm.size() != comm.rank()).toArray());
    assertThat(directory.find(mine).owners()).isEqualTo(partition.ranks());
  }

  private static double[] positions(long[] ids) {
    return Arrays.stream(ids)
        .boxed()
        .flatMapToDouble(id -> new SplittableRandom(id).doubles(3))
        .toArray();
  }

  private static long[] lists(long[] ids) {
    return Arrays.stream(ids).flatMap(id -> LongStream.range(id, id + id % 4)).toArray();
  }

  private static int[] offsets(long[] ids) {
    int[] offsets = new int[ids.length + 1];
    Arrays.setAll(offsets, i -> i == 0 ? 0 : offsets[i - 1] + (int) (ids[i - 1] % 4));
    return offsets;
  }

  private static List<String> names(long[] ids) {
    return Arrays.stream(ids).mapToObj(id -> "object " + id).toList();
  }

  private static int[] partsOf(long[] ids, Partition ofAll) {
    int[] parts = ofAll.parts();
    return Arrays.stream(ids).mapToInt(id -> parts[(int) id]).toArray();
  }

  private static long[] idsOn(Communicator comm, Partition ofAll) {
    int[] parts = ofAll.parts();
    return LongStream.range(0, OBJECTS)
        .filter(id -> parts[(int) id] * comm.size() / PARTS == comm.rank())
        .toArray();
  }

  public static void aDuplicateIdThrowsOnEveryRank(Communicator comm) {
    long[] ids = PlanErrorContract.isLast(comm) ? new long[] {77, 1000} : new long[0];
    long[] mine =
        comm.rank() == 0 ? LongStream.concat(Arrays.stream(ids), LongStream.of(77)).toArray() : ids;
    assertThatThrownBy(() -> partition(comm, Method.RCB, mine))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("77");
  }
}
