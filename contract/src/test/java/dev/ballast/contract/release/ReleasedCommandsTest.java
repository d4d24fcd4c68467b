package dev.ballast.contract.release;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ballast.contract.Fork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Command lines that worked on a release work today, and give the same files and JSON fields. */
@Tag("slow")
@Timeout(400)
@ParameterizedClass
@MethodSource("dev.ballast.contract.release.Release#all")
class ReleasedCommandsTest {
  private static final List<String> STANDARD_FLAGS = List.of("-h", "--help", "-V", "--version");

  /** The fields that a better partition leaves as they are. */
  private static final List<String> SETTINGS =
      List.of(
          "/input",
          "/output",
          "/method",
          "/preset",
          "/parts",
          "/objects",
          "/edges",
          "/tolerance",
          "/ranks");

  private static final Pattern COMMAND_IN_HELP = Pattern.compile("(?m)^  ([a-z]+)  ");
  private static final Pattern FLAG_IN_HELP =
      Pattern.compile("(?m)(?<=^  |^      |^  -\\w, |^  -\\w\\w, )--?[a-zA-Z][\\w-]*");
  private static final Pattern FIELD_IN_SOURCE =
      Pattern.compile("(?:write\\w*Field\\w*|\\.put)\\(\"(\\w+)\"");

  @Parameter Release release;
  @TempDir Path then;
  @TempDir Path now;

  @Test
  void theCallsTryEveryCommandAndFlagOfTheRelease() throws Exception {
    Path released = release.commandLineJar();
    List<String> commands = matches(COMMAND_IN_HELP, ballast(released, then, "--help"), 1);
    assertThat(commands).contains("partition", "run");
    for (String command : commands) {
      Set<String> tried = new TreeSet<>(STANDARD_FLAGS);
      release.calls().stream()
          .filter(call -> call.startsWith(command + " "))
          .forEach(call -> tried.addAll(List.of(call.split(" "))));
      List<String> flags = matches(FLAG_IN_HELP, ballast(released, then, command + " --help"), 0);
      assertThat(flags).as(command).contains("-h", "--help", "--ranks").isSubsetOf(tried);
      for (String flag : STANDARD_FLAGS) {
        assertThat(ballast(Fork.JAR, now, command + " " + flag)).contains("ballast");
      }
    }
    for (String flag : STANDARD_FLAGS) {
      assertThat(ballast(Fork.JAR, now, flag)).contains("ballast");
    }
  }

  @Test
  void eachCallStillGivesItsFilesAndJsonFields() throws Exception {
    Path released = release.commandLineJar();
    writeInputs(then);
    writeInputs(now);
    Set<String> fieldsSeen = new TreeSet<>();
    for (String call : release.calls()) {
      // The demo's pictures take long to draw, and their names are known.
      String before = call.startsWith("demo") ? "" : ballast(released, then, call);
      String after = ballast(Fork.JAR, now, call);
      if (call.contains("--json")) {
        assertThat(types(after)).as(call).containsAllEntriesOf(types(before));
        fieldsSeen.addAll(values(before).keySet());
        Map<String, Object> settings = values(before);
        settings.keySet().retainAll(SETTINGS);
        assertThat(values(after)).as(call).containsAllEntriesOf(settings);
      }
      if (call.contains("--json") && call.startsWith("evaluate")) {
        assertSameScores(before, after);
      }
    }
    assertThat(files(now))
        .containsAll(files(then))
        .contains(Path.of("steps/step-01.png"), Path.of("steps/step-30.png"));
    assertThat(types(Files.readString(now.resolve("trace.json"))))
        .containsAllEntriesOf(types(Files.readString(then.resolve("trace.json"))));
    assertThat(fieldsSeen.stream().map(path -> path.substring(path.lastIndexOf('/') + 1)))
        .as("the fields that the calls reach")
        .containsAll(fieldsInSource());
  }

  @Test
  void aBadCallAndBadInputAreStillStatus2() throws Exception {
    writeInputs(then);
    for (Path jar : List.of(release.commandLineJar(), Fork.JAR)) {
      for (String call : List.of("partition ring.graph -k 0", "evaluate ring.graph ring.xyz")) {
        assertThat(run(jar, then, call).status()).as(call).isEqualTo(2);
      }
    }
  }

  @Test
  void itsPartitionFileOpensWithTheSameScores() throws Exception {
    Path released = release.commandLineJar();
    writeInputs(then);
    ballast(released, then, "partition channel.msh.gz -k 16 -o stored.part");
    String evaluate = "evaluate channel.msh.gz stored.part --ranks 2 --json";
    assertSameScores(ballast(released, then, evaluate), ballast(Fork.JAR, then, evaluate));
  }

  private static void assertSameScores(String before, String after) throws IOException {
    Map<String, Object> scores = values(before);
    scores.keySet().removeIf(path -> path.startsWith("/timers"));
    assertThat(values(after)).containsAllEntriesOf(scores).containsKey("/edgeCut");
  }

  private List<String> fieldsInSource() throws Exception {
    Path checkout = release.folder();
    List<String> fields = new ArrayList<>();
    for (String folder : List.of("cli/src/main", "timers/src/main")) {
      for (Path file : files(checkout.resolve(folder))) {
        if (file.toString().endsWith(".java") && !file.endsWith("ChromeFormat.java")) {
          fields.addAll(
              matches(
                  FIELD_IN_SOURCE, Files.readString(checkout.resolve(folder).resolve(file)), 1));
        }
      }
    }
    assertThat(fields).contains("input", "edgeCut", "slowestRank");
    return fields;
  }

  /** A ring of 12 vertices with two weights each. */
  private static void writeInputs(Path folder) throws IOException {
    Files.copy(
        Fork.ROOT.resolve("examples/meshes/channel.msh.gz"), folder.resolve("channel.msh.gz"));
    write(
        folder,
        "ring.graph",
        "12 12 010 2\n",
        v -> "1 %d %d %d".formatted(1 + v % 2, 1 + (v + 11) % 12, 1 + (v + 1) % 12));
    write(folder, "ring.xyz", "", v -> Math.cos(v * Math.PI / 6) + " " + Math.sin(v * Math.PI / 6));
    write(folder, "weights.txt", "", v -> "" + (1 + v % 3));
    write(folder, "given.part", "", v -> "" + v / 5);
  }

  private static void write(Path folder, String name, String header, IntFunction<String> line)
      throws IOException {
    Files.writeString(
        folder.resolve(name),
        IntStream.range(0, 12).mapToObj(line).collect(joining("\n", header, "\n")));
  }

  private static String ballast(Path jar, Path folder, String call) throws Exception {
    return run(jar, folder, call).outOnSuccess();
  }

  private static Fork.Result run(Path jar, Path folder, String call) throws Exception {
    List<String> args = new ArrayList<>(List.of("-jar", jar.toString()));
    args.addAll(List.of(call.split(" ")));
    return Release.java(folder, args);
  }

  private static List<String> matches(Pattern pattern, String text, int group) {
    return pattern.matcher(text).results().map(match -> match.group(group)).toList();
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.map(folder::relativize).toList();
    }
  }

  /** Returns the type of each field. The items of an array count as one. */
  private static Map<String, Set<String>> types(String json) throws IOException {
    Map<String, Set<String>> types = new TreeMap<>();
    values(json)
        .forEach(
            (path, value) ->
                types
                    .computeIfAbsent(path.replaceAll("/\\d+", "/*"), unused -> new TreeSet<>())
                    .add(
                        value instanceof Number
                            ? "number"
                            : value instanceof String
                                ? "text"
                                : value instanceof Boolean ? "boolean" : value.toString()));
    return types;
  }

  /** Returns what lies at each JSON pointer: a number, a text, a boolean, or else its token. */
  private static Map<String, Object> values(String json) throws IOException {
    Map<String, Object> values = new TreeMap<>();
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue() || token.isStructStart()) {
          values.put(
              parser.getParsingContext().pathAsPointer().toString(),
              switch (token) {
                case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
                case VALUE_STRING -> parser.getText();
                case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                default -> token;
              });
        }
      }
    }
    return values;
  }
}
