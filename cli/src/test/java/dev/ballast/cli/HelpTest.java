package dev.ballast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.cli.launch.Origin;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HelpTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "partition ", "evaluate ", "demo ", "run "})
  void everyCommandHasAVersionAndExamplesThatParse(String command) {
    assertThat(Result.of((command + "--version").split(" ")).out()).startsWith("ballast ");
    Result help = Result.of((command + "--help").split(" "));
    assertThat(help.status()).isZero();
    List<String> examples =
        help.out().lines().dropWhile(line -> !line.equals("Examples:")).skip(1).toList();
    assertThat(examples)
        .isNotEmpty()
        .allMatch(example -> (example + " ").contains("ballast " + command));
    for (String example : examples) {
      String[] words = example.replaceFirst(".*?ballast ", "").split(" ");
      assertThat(Main.commandLine(Origin.USER).parseArgs(words).hasSubcommand()).isTrue();
    }
  }
}
