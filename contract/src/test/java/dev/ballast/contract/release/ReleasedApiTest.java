package dev.ballast.contract.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.contract.Fork;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Programs that were written on a release's libraries link, compile and run on today's. */
@Tag("slow")
@Timeout(400)
@ParameterizedClass
@MethodSource("dev.ballast.contract.release.Release#all")
class ReleasedApiTest {
  private static final String VERSION = System.getProperty("ballast.version");

  @Parameter Release release;
  @TempDir Path scratch;

  @Test
  void theExportedPackagesHaveNoBinaryOrSourceBreak() throws Exception {
    Path checkout = release.folder();
    String suffix = "-" + release.version() + ".jar";

    List<Path> modules = files(checkout, "module-info.java");
    for (Path declaration : modules) {
      Path target = declaration.resolve("../../../../target").normalize();
      if (target.endsWith("mpj/target")) {
        Fork.Transport.SMPDEV.require();
      }
      Path released = files(target, suffix).get(0);
      String today =
          checkout.relativize(released).toString().replace(suffix, "-" + VERSION + ".jar");
      assertThat(ApiBreaks.between(released, Fork.ROOT.resolve(today))).as(today).isEmpty();
    }
    assertThat(modules).hasSizeGreaterThanOrEqualTo(6);
  }

  @Test
  void theExamplesCompileAndRunOnTodaysJar() throws Exception {
    Path examples = release.folder().resolve("examples");
    Path sources = examples.resolve("src/main/java");
    List<Path> files = files(sources, ".java");
    compile(files);

    int programs = 0;
    for (Path file : files) {
      if (Files.readString(file).contains("public static void main(")) {
        String main = sources.relativize(file).toString().replace(".java", "").replace('/', '.');
        List<String> expected =
            Files.readString(file).contains("Checksum")
                ? answers(main, release.commandLineJar())
                : List.of();
        assertThat(answers(main, examples.resolve("target/classes"), Fork.JAR))
            .as("%s, as it was compiled", main)
            .isEqualTo(expected);
        assertThat(answers(main, scratch, Fork.JAR))
            .as("%s, compiled again", main)
            .isEqualTo(expected);
        programs++;
      }
    }
    assertThat(programs).isGreaterThanOrEqualTo(6);
  }

  private void compile(List<Path> files) {
    List<String> args =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-d",
                scratch.toString(),
                "-cp",
                Fork.JAR.toString()));
    files.forEach(file -> args.add(file.toString()));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler().run(null, errors, errors, args.toArray(String[]::new));
    assertThat(status).withFailMessage("%s", errors.toString(UTF_8)).isZero();
  }

  /** An example checks itself. Its checksum is kept, but not figures that follow the partition. */
  private List<String> answers(String main, Path... classPath) throws Exception {
    String path = Stream.of(classPath).map(Path::toString).collect(joining(File.pathSeparator));
    String out =
        Release.java(scratch, List.of("-Dballast.ranks=2", "-cp", path, main)).outOnSuccess();
    assertThat(out).as(main).isNotBlank();
    return out.lines().filter(line -> line.startsWith("checksum")).toList();
  }

  private static List<Path> files(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }
}
