package dev.ballast.contract.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A block of Java from the manual, with what it lacks to be a program. */
record Snippet(String mainClass, String source) {
  private static final Pattern PUBLIC_CLASS =
      Pattern.compile("(?m)^public (?:final )?class (\\w+)");

  private static final String IMPORTS =
      Stream.of(
              "java.io",
              "java.nio",
              "java.nio.file",
              "java.util",
              "java.util.stream",
              "dev.ballast.contract.manual",
              "dev.ballast.examples.front",
              "dev.ballast.loadbalance",
              "dev.ballast.ordering",
              "dev.ballast.mesh",
              "dev.ballast.mesh.distributed",
              "dev.ballast.mesh.io",
              "dev.ballast.plan",
              "dev.ballast.timers",
              "dev.ballast.transport")
          .map(name -> "import " + name + ".*; ")
          .collect(joining("", "", "import dev.ballast.timers.Timer; "));

  private static final String MPJ_IMPORTS = "import mpi.MPI; import dev.ballast.transport.mpj.*; ";

  private static final String MAIN =
      "public static void main(String[] launcherArgs) throws Exception { %s }";

  private static final String ON_EVERY_RANK =
      "void run() throws Exception { %s } Example(Communicator comm) throws IOException { super(comm); }"
          + MAIN.formatted("Ranks.launch(launcherArgs, (comm, args) -> new Example(comm).run());");

  /**
   * Takes a class as it is. A main method gets a class, statements that start ranks get a main
   * method too, and any others run on each rank of an {@link Application}, or of a {@link Solver}
   * if they need its mesh. Line numbers are kept.
   */
  static Snippet of(String code) {
    Matcher whole = PUBLIC_CLASS.matcher(code);
    if (whole.find()) {
      return new Snippet(whole.group(1), code);
    }
    String declaration;
    if (code.contains("static void main(")) {
      declaration = "Example { " + code;
    } else if (code.contains("Ranks.run(")) {
      declaration = "Example { " + MAIN.formatted(code);
    } else {
      String base =
          code.contains("mesh.") && !code.contains("DistributedMesh mesh")
              ? "Solver"
              : "Application";
      declaration = "Example extends " + base + " { " + ON_EVERY_RANK.formatted(code);
    }
    String imports = needsMpj(code) ? IMPORTS + MPJ_IMPORTS : IMPORTS;
    return new Snippet("Example", imports + "public class " + declaration + "}");
  }

  static boolean needsMpj(String code) {
    return code.contains("MpjBridge");
  }

  void compileInto(Path folder, String classPath) throws IOException {
    String file = Files.writeString(folder.resolve(mainClass + ".java"), source).toString();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, "-proc:none", "-encoding", "UTF-8", "-cp", classPath, file);
    assertThat(status).withFailMessage(errors.toString(Charset.defaultCharset())).isZero();
  }
}
