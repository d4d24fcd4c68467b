package dev.ballast.plan;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DirectoryShardTest {
  private final DirectoryShard shard = new DirectoryShard(1);

  @Test
  void entriesSurviveGrowthRemovalsAndRefusals() {
    SplittableRandom random = new SplittableRandom(4);
    long[] all = range(-100, 100);
    Map<Long, Integer> model = new HashMap<>();
    for (int step = 0; step < 500; step++) {
      long[] ids = random.longs(1 << random.nextInt(10), -100, 100).distinct().toArray();
      switch (random.nextInt(3)) {
        case 0 -> {
          int value = 1 + random.nextInt(100);
          record(ids, value);
          LongStream.of(ids).forEach(id -> model.put(id, value));
        }
        case 1 -> {
          shard.remove(ids);
          LongStream.of(ids).forEach(model::remove);
        }
        default -> refuse(ids);
      }
      int[] slots = shard.find(all);
      int[] owners = shard.read(DirectoryShard.OWNER, slots);
      byte[] payloads = new byte[all.length];
      shard.readPayloads(slots, payloads);
      for (int i = 0; i < all.length; i++) {
        assertThat(owners[i]).isEqualTo(model.getOrDefault(all[i], DirectoryShard.ABSENT));
        assertThat((int) payloads[i]).isEqualTo(model.getOrDefault(all[i], 0));
      }
      assertThat(shard.size()).isEqualTo(model.size());
      assertThat(shard.capacity()).isLessThanOrEqualTo(3 * model.size() + 1);
    }
  }

  @Test
  void removalsAndRefusedUpdatesGiveTheirRoomBack() {
    record(range(0, 10_000), 1);
    shard.remove(range(100, 10_000));
    assertThat(shard.capacity()).isLessThan(200);
    refuse(range(0, 10_000));
    assertThat(shard.capacity()).isLessThan(200);
  }

  @Test
  void idsThatShareAHomeByTheMapsOwnHashStillSpreadInIt() {
    LongStream atHome = LongStream.range(0, 1 << 18).filter(id -> (HashCommon.mix(id) & 63) == 0);
    assertThat(atHome.map(id -> HashCommon.mix(SlotMap.keyOf(id)) & 63).distinct()).hasSize(64);
  }

  private void record(long[] ids, int value) {
    int[] slots = shard.admit(ids);
    assertThat(shard.leastRepeat(ids, slots)).isEmpty();
    int[] owners = new int[ids.length];
    byte[] payloads = new byte[ids.length];
    Arrays.fill(owners, value);
    Arrays.fill(payloads, (byte) value);
    shard.write(DirectoryShard.OWNER, slots, owners);
    shard.writePayloads(slots, payloads);
  }

  private void refuse(long[] ids) {
    long[] repeating = LongStream.concat(LongStream.of(ids), LongStream.of(ids[0])).toArray();
    assertThat(shard.leastRepeat(repeating, shard.admit(repeating))).hasValue(ids[0]);
    shard.dropOwnerless(repeating);
  }

  private static long[] range(long from, long to) {
    return LongStream.range(from, to).toArray();
  }
}
