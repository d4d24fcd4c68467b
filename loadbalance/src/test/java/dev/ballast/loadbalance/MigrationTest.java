package dev.ballast.loadbalance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.plan.Codec;
import dev.ballast.plan.Directory;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MigrationTest {
  private static final Codec<String> TEXT =
      new Codec<>() {
        @Override
        public void write(String item, ByteBuffer out) {
          out.put(item.getBytes(UTF_8));
        }

        @Override
        public String read(ByteBuffer in) {
          return UTF_8.decode(in).toString();
        }
      };

  @Test
  void everyFieldFollowsItsObjectAndTheListsForetellIt() {
    for (int seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      Problem problem = Problem.grid(1 + random.nextInt(12), 5);
      int ranks = 1 + random.nextInt(5);
      int partCount = 1 + random.nextInt(8);
      int[] partOf = problem.partition(Method.RANDOM, partCount, 1, random);
      int[][] hands = problem.deal(ranks, random);
      Ranks.run(ranks, comm -> migrateAndCompare(comm, hands, partOf, partCount));
    }
  }

  private static void migrateAndCompare(
      Communicator comm, int[][] hands, int[] partOf, int partCount) {
    long[] ids = Arrays.stream(hands[comm.rank()]).asLongStream().toArray();
    int[] sizes = Arrays.stream(hands[comm.rank()]).map(id -> 2 * id).toArray();
    Partition partition =
        Balancer.builder(comm)
            .method(Method.RANDOM)
            .parts(partCount)
            .build()
            .partition(Workload.builder(ids).migrationSizes(sizes).build());
    int[] from = new int[partOf.length];
    for (int rank = 0; rank < hands.length; rank++) {
      for (int id : hands[rank]) {
        from[id] = rank;
      }
    }
    IntUnaryOperator to = id -> partOf[id] * comm.size() / partCount;
    int[] all = Arrays.stream(hands).flatMapToInt(Arrays::stream).toArray();
    int[] moving = Arrays.stream(all).filter(id -> from[id] != to.applyAsInt(id)).toArray();
    int[] leaving = Arrays.stream(moving).filter(id -> from[id] == comm.rank()).toArray();
    int[] coming = Arrays.stream(moving).filter(id -> to.applyAsInt(id) == comm.rank()).toArray();

    Moves moves = partition.moves();
    assertThat(moves.exportIds()).isEqualTo(Arrays.stream(leaving).asLongStream().toArray());
    assertThat(Arrays.stream(moves.exportIndices()).mapToLong(i -> ids[i]).toArray())
        .isEqualTo(moves.exportIds());
    assertThat(moves.exportParts()).isEqualTo(map(leaving, id -> partOf[id]));
    assertThat(moves.exportRanks()).isEqualTo(map(leaving, to));
    assertThat(moves.importIds()).isEqualTo(Arrays.stream(coming).asLongStream().toArray());
    assertThat(moves.importParts()).isEqualTo(map(coming, id -> partOf[id]));
    assertThat(moves.importRanks()).isEqualTo(map(coming, id -> from[id]));
    assertThat(moves.totalObjects()).isEqualTo(moving.length);
    assertThat(moves.totalSize()).isEqualTo(2L * Arrays.stream(moving).sum());

    Fields fields = new Fields();
    Field<double[]> pairs = fields.add(Arrays.copyOf(pairs(ids), 2 * ids.length + 3), 2);
    Field<byte[]> nothing = fields.add(new byte[0], 0);
    Field<long[]> lists = fields.addLists(offsets(ids), lists(ids));
    Field<List<String>> names = fields.add(names(ids), TEXT);
    Directory directory = Directory.create(comm);
    Arrivals arrived = partition.migrate(fields, directory);

    int[] here = Arrays.stream(all).filter(id -> to.applyAsInt(id) == comm.rank()).toArray();
    long[] expected = Arrays.stream(here).asLongStream().toArray();
    assertThat(arrived.ids()).isEqualTo(expected);
    assertThat(arrived.parts()).isEqualTo(map(here, id -> partOf[id]));
    assertThat(arrived.get(pairs)).isEqualTo(pairs(expected));
    assertThat(arrived.get(nothing)).isEmpty();
    assertThat(arrived.get(lists)).isEqualTo(lists(expected));
    assertThat(arrived.offsets(lists)).isEqualTo(offsets(expected));
    assertThat(arrived.get(names)).isEqualTo(names(expected));
    assertThat(directory.find(ids).owners()).isEqualTo(partition.ranks());
    assertThat(directory.find(ids).parts()).isEqualTo(partition.parts());
    assertThat(directory.find(expected).localIndices())
        .isEqualTo(IntStream.range(0, here.length).toArray());
    assertThatThrownBy(() -> arrived.offsets(pairs)).hasMessageContaining("not added as lists");
    assertThatThrownBy(() -> arrived.get(new Fields().add(new int[0], 1)))
        .hasMessageContaining("not in this migration");
  }

  @Test
  void aFieldThatDoesNotFitOnOneRankIsRefusedOnAll() {
    Consumer<Fields> array = fields -> fields.add(new int[4], 2);
    Consumer<Fields> lists = fields -> fields.addLists(new int[] {0, 1, 2}, new float[2]);
    assertRefused(array, fields -> fields.add(new int[3], 2), "has 3 values, but 2 objects need 4");
    assertRefused(array, fields -> fields.add(new int[6], 3), "[int x 3], but [int x 2] on rank 0");
    assertRefused(array, fields -> {}, "the fields are [], but");
    assertRefused(lists, fields -> fields.addLists(new int[2], new float[0]), "has 2 offsets");
    assertRefused(lists, fields -> fields.addLists(new int[] {0, 2, 1}, new float[2]), "fall");
    assertRefused(lists, fields -> fields.addLists(new int[] {0, 2, 3}, new float[2]), "0 to 3");
    assertRefused(
        fields -> fields.add(List.of("a", "b"), TEXT),
        fields -> fields.add(List.of("a"), TEXT),
        "field 0 (objects) has 1 items");
  }

  private static void assertRefused(Consumer<Fields> good, Consumer<Fields> bad, String message) {
    Ranks.run(
        3,
        comm -> {
          Partition partition =
              Balancer.builder(comm)
                  .method(Method.CYCLIC)
                  .build()
                  .partition(Workload.builder(new long[] {comm.rank(), comm.rank() + 3}).build());
          Fields fields = new Fields();
          (comm.rank() == 1 ? bad : good).accept(fields);
          assertThatThrownBy(() -> partition.migrate(fields))
              .isInstanceOf(IllegalArgumentException.class)
              .hasMessageContainingAll("rank 1", message);
          assertThat(partition.migrate(new Fields()).size()).isEqualTo(2);
        });
  }

  private static int[] map(int[] ids, IntUnaryOperator function) {
    return Arrays.stream(ids).map(function).toArray();
  }

  private static double[] pairs(long[] ids) {
    return Arrays.stream(ids).flatMap(id -> LongStream.of(id, -id)).asDoubleStream().toArray();
  }

  private static long[] lists(long[] ids) {
    return Arrays.stream(ids).flatMap(id -> LongStream.range(id, id + id % 4)).toArray();
  }

  private static int[] offsets(long[] ids) {
    int[] offsets = new int[ids.length + 1];
    for (int i = 0; i < ids.length; i++) {
      offsets[i + 1] = offsets[i] + (int) (ids[i] % 4);
    }
    return offsets;
  }

  private static List<String> names(long[] ids) {
    return Arrays.stream(ids).mapToObj(id -> "é".repeat((int) id)).toList();
  }
}
