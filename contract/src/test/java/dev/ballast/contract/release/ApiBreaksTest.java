package dev.ballast.contract.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The check of the API must see each kind of break, and let additions pass. */
class ApiBreaksTest {
  private static final String MODULE = "module m { requires transitive java.sql; exports api; }";
  private static final String API =
      "package api; public interface Api { int ABSENT = -1; int size(); java.util.List<String> names(); interface Open {} enum Kind { A, B }"
          + " final class Box { static final int OWN = 1; Box(int own) {} public Box() {} } }";
  private static final String INNER =
      "package api.inner; public class Inner { public void help() {} }";

  @TempDir static Path folder;
  private static Path released;

  @BeforeAll
  static void release() throws IOException {
    released = jar(source -> source);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int size();                  | ''                                    | size METHOD_REMOVED
          int size();                  | long size();                          | METHOD_RETURN_TYPE_CHANGED
          int size();                  | int size() throws java.io.IOException;| THROWS_CHECKED_EXCEPTION
          int size();                  | int size(); int more();               | METHOD_ADDED_TO_INTERFACE
          List<String>                 | List<Integer>                         | GENERICS_CHANGED
          A, B                         | A                                     | B FIELD_REMOVED
          ABSENT = -1                  | ABSENT = -2                           | ABSENT
          public Box() {}      | ''                  | CONSTRUCTOR_REMOVED
          interface Open {}            | sealed interface Open {} record Only() implements Open {} | Open
          public interface             | interface                             | api.Api
          exports api;                 | exports api to java.sql;              | exports api
          requires transitive java.sql | requires java.sql                     | requires transitive java.sql
          module m                     | module n                              | module m
          """)
  void aBreakIsFound(String before, String after, String found) throws IOException {
    assertThat(ApiBreaks.between(released, jar(source -> source.replace(before, after))))
        .anyMatch(line -> line.contains(found));
  }

  @Test
  void additionsAndChangesBehindTheApiPass() throws IOException {
    Path today =
        jar(
            source ->
                source
                    .replace("int size();", "int size(); default int more() { return 1; }")
                    .replace("A, B", "A, B, C")
                    .replace("OWN = 1; Box(int own)", "OWN = 2; Box(long own)")
                    .replace("public void help() {}", ""));
    assertThat(ApiBreaks.between(released, today)).isEmpty();
  }

  private static Path jar(UnaryOperator<String> edit) throws IOException {
    Path build = Files.createTempDirectory(folder, "build");
    String classes = build.resolve("classes").toString();
    run(
        "javac",
        "-proc:none",
        "-d",
        classes,
        Files.writeString(build.resolve("module-info.java"), edit.apply(MODULE)).toString(),
        Files.writeString(build.resolve("Api.java"), edit.apply(API)).toString(),
        Files.writeString(build.resolve("Inner.java"), edit.apply(INNER)).toString());
    Path jar = build.resolve("m.jar");
    run("jar", "--create", "--file", jar.toString(), "-C", classes, ".");
    return jar;
  }

  private static void run(String tool, String... args) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, args))
        .isZero();
  }
}
