package dev.ballast.mesh.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.Lattice;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
  /**
   * Written from {@link #lattice} 9, which is periodic and has hanging nodes, on two ranks, by
   * {@link #save} with version 1.
   */
  private static final Path VERSION_1 = Path.of("src/test/resources/checkpoint-1");

  @TempDir Path folder;

  private static Lattice lattice(int seed) {
    return new Lattice(new Random(seed * 31L), /* mayBePeriodic= */ true);
  }

  static void save(int seed, int ranks, int version, Path to) {
    Lattice lattice = lattice(seed);
    int[] owners = lattice.scatter(new Random(seed), ranks);
    Ranks.run(
        ranks,
        comm -> {
          DistributedMesh mesh =
              DistributedMesh.builder(comm).build(lattice.share(comm.rank(), owners));
          new Marked(mesh).fill(version);
          mesh.attributes().put("version", (double) version);
          mesh.checkpoint(to);
        });
  }

  private static void assertRestores(int seed, int ranks, int version, Path from) {
    Lattice lattice = lattice(seed);
    Ranks.run(
        ranks,
        comm -> {
          Model model = new Model(comm, lattice, 2, Adjacency.FACE);
          DistributedMesh mesh = model.builder().restore(from);
          model.check(mesh);
          assertThat(mesh.attributes()).isEqualTo(Map.of("version", (double) version));
          Marked fields = new Marked(mesh);
          fields.check(version, fields.all());
        });
  }

  private void assertRefused(String... message) {
    Ranks.run(
        3,
        comm ->
            assertThatThrownBy(() -> DistributedMesh.builder(comm).restore(folder))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(message));
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.skip(1).map(file -> folder.relativize(file).toString()).sorted().toList();
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 4", "7, 1", "3, 3", "5, 2", "2, 7"})
  void restoresAtAnyRankCount(int writers, int readers) {
    for (int seed = 3 * writers; seed < 3 * writers + 3; seed++) {
      save(seed, writers, seed, folder);
      assertRestores(seed, readers, seed, folder);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void version1StillOpens(int ranks) {
    assertRestores(9, ranks, 1, VERSION_1);
  }

  @Test
  void whatAKilledWriterLeftIsIgnoredAndThenCleared() throws IOException {
    save(9, 2, 1, folder);
    Files.write(
        Files.createDirectory(folder.resolve("generation-2")).resolve("rank-0.bin"), new byte[99]);
    Files.write(folder.resolve("ballast.checkpoint.draft"), new byte[9999]);
    Files.writeString(folder.resolve("notes"), "mine");
    assertRestores(9, 2, 1, folder);
    save(9, 1, 2, folder);
    assertRestores(9, 2, 2, folder);
    assertThat(files())
        .containsExactly("ballast.checkpoint", "generation-2", "generation-2/rank-0.bin", "notes");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskLeavesTheLastOneWhole() throws IOException {
    save(9, 2, 1, folder);
    List<String> before = files();
    Files.createSymbolicLink(folder.resolve("ballast.checkpoint.draft"), Path.of("/dev/full"));
    assertThatThrownBy(() -> save(9, 3, 2, folder)).hasMessageContaining("cannot write " + folder);
    assertThat(files()).isEqualTo(before);
    assertRestores(9, 2, 1, folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ballast.checkpoint", "generation-1/rank-1.bin"})
  void aDamagedFileIsRefusedByName(String name) throws IOException {
    save(9, 2, 1, folder);
    Path file = folder.resolve(name);
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(1);
    for (int trial = 0; trial < 40; trial++) {
      byte[] damaged =
          Arrays.copyOf(
              whole, trial % 2 == 0 ? whole.length : trial == 1 ? 0 : random.nextInt(whole.length));
      if (trial % 2 == 0) {
        damaged[random.nextInt(trial < 10 ? 16 : whole.length)] ^= (byte) (1 << random.nextInt(8));
      }
      Files.delete(file);
      Files.write(file, damaged);
      assertRefused(file + " is damaged");
    }
    Files.delete(file);
    assertRefused(file.getFileName().toString());
  }

  @Test
  void anotherRanksFileOrALaterVersionIsRefused() throws IOException {
    save(9, 2, 1, folder);
    Files.copy(
        folder.resolve("generation-1/rank-0.bin"),
        folder.resolve("generation-1/rank-1.bin"),
        StandardCopyOption.REPLACE_EXISTING);
    assertRefused("rank-1.bin is damaged: it is not the file that ballast.checkpoint lists");
    Path manifest = folder.resolve("ballast.checkpoint");
    ByteBuffer bytes =
        ByteBuffer.wrap(Files.readAllBytes(manifest)).order(ByteOrder.LITTLE_ENDIAN).putInt(8, 2);
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.array(), 0, bytes.limit() - 4);
    Files.write(manifest, bytes.putInt(bytes.limit() - 4, (int) checksum.getValue()).array());
    assertRefused("format version 2, but this release reads version 1");
  }

  @Test
  void aLostManifestIsAnErrorButAnUnfinishedFirstCheckpointIsNone() throws IOException {
    for (boolean everWhole : new boolean[] {false, true}) {
      save(9, 2, 1, folder);
      if (everWhole) {
        save(9, 2, 2, folder);
      }
      Files.delete(folder.resolve("ballast.checkpoint"));
      Ranks.run(
          2,
          comm ->
              assertThat(DistributedMesh.builder(comm).hasCheckpoint(folder)).isEqualTo(everWhole));
      assertRefused("has no file ballast.checkpoint");
    }
    assertThat(files()).contains("generation-2").doesNotContain("generation-1");
  }
}
