package dev.ballast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real script in a mock checkout, with stand-ins for Maven and Java. */
class LauncherTest {
  private static final String MAVEN =
      """
      echo "$*" >> builds
      echo "building"
      mkdir -p cli/target
      echo half > cli/target/ballast.jar
      sleep 0.3
      [ ! -e broken ] || exit 1
      echo whole > cli/target/ballast.jar
      """;

  private static final String JAVA =
      """
      printf '%s\\n' "$(pwd -P)" "$@"
      while [ "$1" != -jar ]; do shift; done
      cat "$2"
      exit 42
      """;

  @TempDir Path temporary;
  private Path folder;
  private Path checkout;
  private Path source;
  private Path link;

  private record Result(int status, List<String> out, String err) {}

  @BeforeEach
  void mockCheckout() throws IOException {
    folder = temporary.toRealPath();
    checkout = folder.resolve("my checkout");
    source = Files.createDirectories(checkout.resolve("plan/src/main/java")).resolve("A.java");
    Files.createFile(source);
    Files.copy(Path.of("../ballast"), checkout.resolve("ballast"), COPY_ATTRIBUTES);
    script(Files.createDirectory(checkout.resolve("scripts")).resolve("new-jdk"), "exit 1");
    script(checkout.resolve("scripts/class-archive"), "echo 'my classes'");
    Path bin = Files.createDirectories(folder.resolve("my tools/bin"));
    script(bin.resolve("mvn"), MAVEN);
    script(bin.resolve("java"), JAVA);
    Path relative =
        Files.createSymbolicLink(bin.resolve("b"), Path.of("../../my checkout/ballast"));
    link = Files.createSymbolicLink(folder.resolve("link"), relative);
  }

  @Test
  void buildsThenRunsThroughLinksFromAnotherFolder() throws Exception {
    Result result = finish(start("two words", "*", ""));
    String jar = checkout.resolve("cli/target/ballast.jar").toString();
    assertThat(result.status()).isEqualTo(42);
    assertThat(result.out())
        .containsExactly(
            folder.toString(), "-Xmx1g", "*", "-jar", jar, "two words", "*", "", "whole");
    assertThat(result.err()).contains("building");
    assertThat(builds()).singleElement().asString().contains("-Dquick -DskipTests");
  }

  @Test
  void launchersStartedTogetherBuildOnce() throws Exception {
    List<Process> launchers = new ArrayList<>();
    for (int launcher = 0; launcher < 4; launcher++) {
      launchers.add(start());
      Thread.sleep(50L * launcher);
    }
    for (Process launcher : launchers) {
      assertThat(finish(launcher).out()).endsWith("whole");
    }
    assertThat(builds()).hasSize(1);
  }

  @Test
  void rebuildsOnlyAfterASourceChanges() throws Exception {
    finish(start());
    assertThat(finish(start()).err()).isEmpty();
    FileTime built = Files.getLastModifiedTime(checkout.resolve("cli/target/ballast.jar"));
    Files.setLastModifiedTime(source, FileTime.from(built.toInstant().plusMillis(100)));
    finish(start());
    finish(start());
    assertThat(builds()).hasSize(2);
  }

  @Test
  void aFailedBuildIsNeverRunAndIsTriedAgain() throws Exception {
    Path broken = Files.createFile(checkout.resolve("broken"));
    Result failed = finish(start());
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.out()).isEmpty();
    assertThat(failed.err()).contains("the build failed");
    Files.delete(broken);
    assertThat(finish(start()).out()).endsWith("whole");
  }

  @Test
  void onlyTheCLocaleGivesWayToUtf8() throws Exception {
    script(folder.resolve("my tools/bin/java"), "echo $LC_ALL");
    ProcessBuilder launcher = launcher();
    launcher.environment().put("LC_ALL", "C");
    assertThat(finish(launcher.start()).out()).containsExactly("C.UTF-8");
    launcher.environment().put("LC_ALL", "de_DE.ISO-8859-1");
    assertThat(finish(launcher.start()).out()).containsExactly("de_DE.ISO-8859-1");
  }

  @Test
  void aTransportAfterTheMainClassIsTheProgramsOwn() throws Exception {
    assertThat(finish(start("run", "-cp", "a", "Main", "--transport", "mpi")).status())
        .isEqualTo(42);
    assertThat(finish(start("run", "--ranks=1", "Main", "--transport=mpi")).status()).isEqualTo(42);
    assertThat(finish(start("run", "-cp", "a", "--transport", "mpi", "Main")).err())
        .contains("needs a JDK, 22 or later");
  }

  @Test
  void onlyAShortJobIsHeldToTheQuickCompiler() throws Exception {
    String quick = "-XX:TieredStopAtLevel=1";
    try (RandomAccessFile input =
        new RandomAccessFile(folder.resolve("a b.graph").toFile(), "rw")) {
      input.setLength(80_000_000);
      assertThat(finish(start("partition", "a b.graph")).out())
          .contains(quick, "-XX:SharedArchiveFile=my classes");
      for (String slow : List.of("--preset=STRONG", "--method=hypergraph,rcb", "-k=65536")) {
        assertThat(finish(start("partition", "a b.graph", slow)).out()).doesNotContain(quick);
      }
      assertThat(finish(start("order", "a b.graph")).out()).doesNotContain(quick);
      assertThat(finish(start("run", "a b.graph")).out()).doesNotContain(quick);
      ProcessBuilder recorded = launcher("partition", "a b.graph");
      recorded.environment().put("JAVA_TOOL_OPTIONS", "-XX:StartFlightRecording");
      assertThat(finish(recorded.start()).out())
          .contains(quick)
          .noneMatch(word -> word.contains("Archive"));
      assertThat(finish(start("partition", "pieces.pvtu")).out()).doesNotContain(quick);
      input.setLength(900_000_000);
      assertThat(finish(start("partition", "a b.graph")).out()).doesNotContain(quick);
    }
  }

  /** The script must ask wherever the library would answer. */
  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "OMPI_COMM_WORLD_RANK",
        "MV2_COMM_WORLD_RANK",
        "MVP_COMM_WORLD_RANK",
        "PMI_RANK",
        "PMI_ID",
        "PMIX_RANK",
        "PALS_RANKID",
        "ALPS_APP_PE",
        "SLURM_PROCID"
      })
  void aLaunchersVariableHasTheLibraryAskedForTheRank(String variable) throws Exception {
    script(folder.resolve("my tools/bin/java"), "case $* in *RankQuery) touch asked; esac");
    finish(start());
    assertThat(folder.resolve("asked")).doesNotExist();
    ProcessBuilder launcher = launcher();
    launcher.environment().put(variable, "0");
    finish(launcher.start());
    assertThat(folder.resolve("asked")).exists();
  }

  /** MPICH prints a banner about a crash if the socket closes before it has acted on the abort. */
  @Tag("slow")
  @Test
  void aFailedRankAsksForAnAbortAndKeepsItsSocketOpen() throws Exception {
    try (ServerSocket manager = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      manager.setSoTimeout(60_000);
      String host = manager.getInetAddress().getHostAddress();
      Process rank = startRank("exit 2", 7, "/dev/tcp/" + host + "/" + manager.getLocalPort());
      try (Socket socket = manager.accept()) {
        BufferedReader in =
            new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        socket.setSoTimeout(60_000);
        assertThat(in.readLine()).isEqualTo("cmd=abort exitcode=2");
        socket.setSoTimeout(300);
        assertThatThrownBy(in::read).isInstanceOf(SocketTimeoutException.class);
      }
      assertThat(finish(rank).status()).isEqualTo(2);
    }
  }

  /** Under MPICH, about the fiftieth rank of a machine gets such a number. */
  @Tag("slow")
  @ParameterizedTest
  @ValueSource(ints = {200, 201, 202})
  void aRanksSocketReachesItWhateverItsNumber(int descriptor) throws Exception {
    Result result =
        finish(startRank("echo out; echo err >&2; echo init >/dev/fd/$PMI_FD", descriptor, "pmi"));
    assertThat(folder.resolve("pmi")).hasContent("init");
    assertThat(result.status()).isZero();
    assertThat(result.out()).containsExactly("out");
    assertThat(result.err()).endsWith("err\n");
  }

  @Tag("slow")
  @Test
  void aRankThatGetsOverAnInterruptSucceeds() throws Exception {
    Process rank = startRank("sleep 0.2; kill -INT $PPID; sleep 0.2; echo saved", 7, "pmi");
    Result result = finish(rank);
    assertThat(result.out()).containsExactly("saved");
    assertThat(result.status()).isZero();
  }

  /** Starts the script as one of MPICH's ranks, with shell commands in place of the JVM. */
  private Process startRank(String jvm, int descriptor, String socket) throws IOException {
    Path tools = folder.resolve("my tools");
    script(checkout.resolve("scripts/new-jdk"), "echo '" + tools + "'");
    script(tools.resolve("bin/java"), "case $* in *RankQuery) echo 0 1;; *) " + jvm + "; esac");
    ProcessBuilder launcher = launcher();
    launcher
        .command()
        .addAll(0, List.of("bash", "-c", "exec \"$0\" " + descriptor + "<>" + socket));
    launcher.environment().putAll(Map.of("PMI_RANK", "0", "PMI_FD", "" + descriptor));
    return launcher.start();
  }

  private Process start(String... args) throws IOException {
    return launcher(args).start();
  }

  private ProcessBuilder launcher(String... args) {
    List<String> command = new ArrayList<>(List.of(link.toString()));
    command.addAll(List.of(args));
    ProcessBuilder launcher = new ProcessBuilder(command).directory(folder.toFile());
    Path tools = folder.resolve("my tools");
    launcher
        .environment()
        .put("PATH", tools.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    launcher.environment().put("JAVA_HOME", tools.toString());
    launcher.environment().put("JAVA_OPTS", "-Xmx1g *");
    return launcher;
  }

  private static Result finish(Process process) throws Exception {
    int status = process.waitFor();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Result(status, out.lines().toList(), err);
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds"));
  }

  private static void script(Path file, String body) throws IOException {
    assertThat(Files.writeString(file, "#!/bin/sh\n" + body).toFile().setExecutable(true)).isTrue();
  }
}
