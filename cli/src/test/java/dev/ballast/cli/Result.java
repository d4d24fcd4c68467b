package dev.ballast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ballast.cli.launch.Origin;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a command did, run in this JVM. */
record Result(int status, String out, String err) {
  static Result ofPartition(Path input, Path output, String... options) {
    List<String> args =
        new ArrayList<>(List.of("partition", input.toString(), "-o", output.toString()));
    args.addAll(List.of(options));
    return of(args.toArray(String[]::new));
  }

  static Result of(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine(Origin.USER)
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(args);
    return new Result(status, out.toString(), err.toString());
  }

  static void assertRefused(Result result, String message) {
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("ballast: ").contains(message).hasLineCount(1);
  }

  /** Returns the first token of each field, and checks that the text is one object and no more. */
  static Map<String, String> fields(String text) throws IOException {
    Map<String, String> fields = new HashMap<>();
    try (JsonParser json = new JsonFactory().createParser(text)) {
      assertThat(json.nextToken()).isEqualTo(JsonToken.START_OBJECT);
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        json.nextToken();
        fields.put(name, json.getText());
        json.skipChildren();
      }
      assertThat(json.nextToken()).isNull();
    }
    return fields;
  }
}
