package dev.ballast.contract.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.contract.ContractProgram;
import dev.ballast.contract.Exhaustion;
import dev.ballast.contract.Fork;
import dev.ballast.contract.Fork.Result;
import dev.ballast.contract.Fork.Transport;
import dev.ballast.contract.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the command promises on every transport. Each has a subclass. */
abstract class OnAnyTransport {
  static final String MESH = Fork.ROOT.resolve("examples/meshes/channel.msh.gz").toString();

  /** The promise made to users, rather than a measure of speed. */
  private static final Duration TO_END_A_JOB = Duration.ofSeconds(10);

  static final String SMALL_HEAP = "-Xmx64m";

  final Transport transport;

  @TempDir Path folder;

  interface Blow {
    void strike(Job job, ProcessHandle rankOne) throws Exception;
  }

  OnAnyTransport(Transport transport) {
    this.transport = transport;
  }

  Fork fork(int ranks) {
    return Fork.on(transport, ranks).in(folder);
  }

  @Test
  void theContractHoldsOnThreeRanks() throws Exception {
    theContractHolds(3);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  @Timeout(300)
  void theContractHolds(int ranks) throws Exception {
    Fork job = fork(ranks).timeLimit(Duration.ofMinutes(4));
    assertThat(job.run(ContractProgram.class).outOnSuccess())
        .matches("[1-9]\\d+ clauses hold on " + ranks + " ranks\\R");
  }

  @Tag("slow")
  @Test
  void thePartitionIsThatOfOneThread() throws Exception {
    Result result = fork(3).command("partition", MESH, "-k", "7", "-o", "my parts", "--json");
    assertThat(result.outOnSuccess())
        .matches("(?s)\\{\"input\".*\"ranks\":3,.*\\}\\R")
        .containsOnlyOnce("\"input\"");
    assertThat(result.err()).isEmpty();
    assertThat(folder.toFile().list()).containsExactly("my parts");
    Fork.on(Transport.THREADS, 1).in(folder).command("partition", MESH, "-k", "7", "-o", "alone");
    assertThat(folder.resolve("my parts")).hasSameBinaryContentAs(folder.resolve("alone"));
  }

  @Tag("slow")
  @Test
  void aProgramGetsItsOwnArgumentsAndTheJvmsOptions() throws Exception {
    packEcho(Files.createDirectory(folder.resolve("my lib")).resolve("echo.jar"));
    String[] args = {
      "--ranks", "9", "-np", "", "two words", "--", "@x", "*", "--transport", "mpj", "-h"
    };
    Result result = fork(2).classPath("my lib/*").jvmOptions("-Decho=heard").run(Echo.class, args);
    assertThat(result.outOnSuccess().lines()).containsExactly("2 heard " + List.of(args));
  }

  @Tag("slow")
  @Test
  void badInputIsStatus2AndOneLine() throws Exception {
    assertRefused(
        fork(2).command("partition", "absent", "-k", "2", "--json"), "cannot read absent");
  }

  @Tag("slow")
  @Test
  void aMissingClassOrMainIsStatus2AndOneLine() throws Exception {
    assertRefused(fork(2).classPath("nowhere").run(Echo.class), "there is no class");
    assertRefused(fork(2).run(Fork.class), "has no public static void main");
  }

  @Tag("slow")
  @Test
  void aThrowEndsTheJobThoughAnotherRankNeverWaits() throws Exception {
    Result result = endedBy((job, rankOne) -> Files.createFile(folder.resolve("go")));
    assertThat(result.err()).contains("rank 1 failed", "the mesh is tangled");
  }

  @Tag("slow")
  @Test
  void aDeadlockIsReported() throws Exception {
    assertThat(failure(Mishap.DEADLOCKS).err()).contains("deadlock", "rank 2");
  }

  @Tag("slow")
  @Test
  void anEarlyReturnIsReported() throws Exception {
    assertThat(failure(Mishap.RETURNS_EARLY).err()).contains("rank 1");
  }

  @Tag("slow")
  @Test
  void theProgramsStatusIsPassedOn() throws Exception {
    assertThat(failure(Mishap.EXITS_WITH_7).status()).isEqualTo(7);
  }

  @Tag("slow")
  @Test
  void aFullHeapEndsTheJobAndNamesTheRank() throws Exception {
    assertThat(failure(Mishap.FILLS_THE_HEAP, SMALL_HEAP).err())
        .contains("rank 1 failed: java.lang.OutOfMemoryError: Java heap space");
  }

  @Tag("slow")
  @Test
  void aHeapThatEveryRankFillsEndsTheJobAndNamesOne() throws Exception {
    assertThat(failure(Mishap.ALL_FILL_THE_HEAP, SMALL_HEAP).err())
        .containsPattern("rank [012] failed: java.lang.OutOfMemoryError");
  }

  @Tag("slow")
  @Test
  void aStackOverflowEndsTheJobAndNamesTheRank() throws Exception {
    assertThat(failure(Mishap.OVERFLOWS_THE_STACK, "-Xss256k").err())
        .contains("rank 1 failed", "StackOverflowError");
  }

  @Tag("slow")
  @Test
  void aFailureThatCannotBePutIntoWordsStillNamesTheRank() throws Exception {
    assertThat(failure(Mishap.THROWS_WITHOUT_WORDS).err())
        .contains("rank 1 failed: " + Exhaustion.Wordless.class.getName());
  }

  @Tag("slow")
  @Test
  void twoThreadsInOneRankAreBothNamed() throws Exception {
    assertThat(failure(Mishap.USES_TWO_THREADS).err())
        .containsPattern("threads \"helper\" and \".+\" are both in the communicators of rank 1");
  }

  @Tag("slow")
  @Test
  void aLongPollIsOneWarningAndNoError() throws Exception {
    assertWarnsOnce(Mishap.POLLS, 3, "rank 1 waits to receive from rank 2 in a schedule");
  }

  /** Lets a wait go on for a while after its warning, and then end well. */
  void assertWarnsOnce(Mishap mishap, int ranks, String wait) throws Exception {
    try (Job job =
        fork(ranks)
            .jvmOptions("-Dballast.waitWarningSeconds=0.5")
            .start(Mishap.class, mishap.name())) {
      job.awaitError(wait);
      Thread.sleep(1500);
      Files.createFile(folder.resolve("go"));
      Result result = job.finish();
      assertThat(result.outOnSuccess() + result.err()).containsOnlyOnce(wait);
    }
  }

  Result failure(Mishap mishap, String... jvmOptions) throws Exception {
    Result result =
        fork(3)
            .jvmOptions(jvmOptions)
            .timeLimit(Duration.ofSeconds(40))
            .run(Mishap.class, mishap.name());
    assertThat(result.status()).as(result.err()).isNotZero();
    return result;
  }

  /** Strikes a running job, which must then fail in time and leave no process. */
  Result endedBy(Blow blow) throws Exception {
    try (Job job = fork(3).start(Mishap.class, Mishap.THROWS.name())) {
      long rankOne = Long.parseLong(job.awaitOutput(out -> out.endsWith("\n")).strip());
      Set<ProcessHandle> processes = job.descendants();
      Instant deadline = Instant.now().plus(TO_END_A_JOB);
      blow.strike(job, ProcessHandle.of(rankOne).orElseThrow());
      Result result = job.finish();
      while (processes.stream().anyMatch(OnAnyTransport::runs)
          && Instant.now().isBefore(deadline)) {
        Thread.sleep(50);
      }
      assertThat(processes).noneMatch(OnAnyTransport::runs);
      assertThat(Instant.now()).isBefore(deadline);
      assertThat(result.status()).isNotZero();
      return result;
    }
  }

  /** An orphan that has ended stays alive until it is reaped, but has no command. */
  private static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  void assertRefused(Result result, String message) {
    assertThat(result.status()).as(result.err()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    // Open MPI follows any failure with notices of its own, between ruled lines.
    assertThat(result.err().split("-{70}", 2)[0].lines())
        .singleElement()
        .asString()
        .contains(message);
  }

  private static void packEcho(Path jar) throws IOException {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      String name = Echo.class.getName().replace('.', '/') + ".class";
      out.putNextEntry(new JarEntry(name));
      Files.copy(Fork.ROOT.resolve("contract/target/test-classes").resolve(name), out);
    }
  }
}
