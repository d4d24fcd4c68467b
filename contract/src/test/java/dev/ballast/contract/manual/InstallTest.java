package dev.ballast.contract.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.contract.Fork;
import dev.ballast.contract.Job;
import dev.ballast.contract.manual.Page.Block;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Follows the README from a fresh clone, in a path with spaces, to a project that uses Ballast. */
@Tag("slow")
class InstallTest {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String VERSION = System.getProperty("ballast.version");
  private static final String NEW_JDK = System.getProperty("ballast.jdk22", "");

  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>app</groupId>
        <artifactId>app</artifactId>
        <version>1</version>
        <properties><maven.compiler.release>17</maven.compiler.release></properties>
        %s
        <build><plugins>
          <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
          <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version></plugin>
        </plugins></build>
      </project>
      """;

  private static final String TRIANGLE_IN_BLOCK_0 =
      """
      netcdf a { dimensions: one = 1; three = 3;
      variables: double coordx(three); double coordy(three); int eb_prop1(one);
        int connect1(one, three); connect1:elem_type = "TRI3";
      data: coordx = 0, 1, 0; coordy = 0, 0, 1; eb_prop1 = 0; connect1 = 1, 2, 3; }
      """;

  @TempDir static Path temporary;
  private static Path clone;
  private static Path repository;
  private static Page readme;

  @BeforeAll
  @Timeout(600)
  static void cloneRunAndInstall() throws Exception {
    clone = cloneWorkingTree();
    readme = Page.read(clone.resolve("README.md"));
    String firstCommand = readme.blocks("sh").get(0).code().lines().findFirst().orElseThrow();
    assertThat(run(clone, "sh", "-c", firstCommand)).contains("imbalance");
    assertThat(clone.resolve("parts.png")).isNotEmptyFile();
    assertThat(clone.resolve(".cache/classes"))
        .isDirectoryContaining(file -> file.toFile().length() > 0);

    repository = Files.createDirectory(temporary.resolve("my repository"));
    Path usersRepository = Path.of(System.getProperty("ballast.repository"));
    linkAllBut("dev", usersRepository, repository);
    linkAllBut("ballast", usersRepository.resolve("dev"), repository.resolve("dev"));
    List<String> install = new ArrayList<>(List.of("install", "-Dquick", "-Dmaven.test.skip"));
    if (!NEW_JDK.isEmpty()) {
      install.add("-Dballast.jdk22=" + NEW_JDK);
    }
    maven(clone, install);
  }

  /** JUnit would do this too, with a warning for each link. */
  @AfterAll
  static void unlink() throws IOException {
    try (Stream<Path> files = Files.walk(temporary)) {
      for (Path link : files.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }

  @Test
  void onlyTheLibrariesAreInstalledEachWithSourcesAndJavadoc() throws IOException {
    List<String> libraries =
        new ArrayList<>(
            List.of(
                "transport-core",
                "timers",
                "plan",
                "loadbalance",
                "ordering",
                "mesh",
                "hdf5",
                "compression"));
    for (String adapter : List.of("mpj", "mpi")) {
      if (Files.exists(clone.resolve("transport/" + adapter + "/target"))) {
        libraries.add("transport-" + adapter);
      }
    }
    for (String library : libraries) {
      assertThat(entries(library, "")).anyMatch(name -> name.endsWith(".class"));
      assertThat(entries(library, "-sources")).anyMatch(name -> name.endsWith(".java"));
      assertThat(entries(library, "-javadoc")).contains("index.html");
    }
    assertThat(repository.resolve("dev/ballast").toFile().list())
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(libraries.stream(), Stream.of("bom", "parent"))
                .map(name -> "ballast-" + name)
                .toList());
  }

  @Test
  void aNewProjectRunsTheExampleOnTheClassPath() throws Exception {
    Path project = Files.createDirectory(temporary.resolve("plain project"));
    Snippet example = Snippet.of(readme.blocks("java").get(0).code());
    write(project, example.mainClass() + ".java", example.source());
    assertPrintsWhatItSays(run(project, JAVA, "-cp", build(project), example.mainClass()));
  }

  @Test
  void aNewProjectRunsTheExampleOnTheModulePath() throws Exception {
    Path project = Files.createDirectory(temporary.resolve("modular project"));
    Snippet example = Snippet.of(readme.blocks("java").get(0).code());
    write(project, "app/" + example.mainClass() + ".java", "package app; " + example.source());
    write(project, "module-info.java", "module app { requires dev.ballast.mesh; }");
    assertPrintsWhatItSays(
        run(project, JAVA, "-p", build(project), "-m", "app/app." + example.mainClass()));
  }

  @Test
  void theOptionalReadersRunOnTheModulePathAndWarnWithoutALogger() throws Exception {
    Fork.require("netcdf-bin", Files.isExecutable(Path.of("/usr/bin/ncgen")));
    Path project = Files.createDirectory(temporary.resolve("optional project"));
    Files.writeString(project.resolve("a.cdl"), TRIANGLE_IN_BLOCK_0);
    run(project, "/usr/bin/ncgen", "-k", "nc4", "-o", "a.exo", "a.cdl");
    write(project, "module-info.java", "module app { requires dev.ballast.mesh; }");
    write(
        project,
        "app/Read.java",
        """
        package app;
        public class Read {
          public static void main(String[] args) throws Exception {
            System.setErr(System.out);
            var mesh = dev.ballast.mesh.io.MeshFiles.readMesh(java.nio.file.Path.of("a.exo"));
            System.out.println("elements: " + mesh.elementCount());
          }
        }
        """);
    assertThat(
            run(project, JAVA, "-p", build(project, "hdf5", "compression"), "-m", "app/app.Read"))
        .contains("elements: 1", "ballast: a.exo: ");
  }

  @Test
  void theJarRunsAloneInAnyFolder() throws Exception {
    Path folder = Files.createDirectory(temporary.resolve("any folder"));
    Files.copy(clone.resolve("cli/target/ballast.jar"), folder.resolve("ballast.jar"));
    Files.writeString(folder.resolve("path.graph"), "4 3\n2\n1 3\n2 4\n3\n");
    run(folder, JAVA, "-jar", "ballast.jar", "partition", "path.graph", "-k", "2");
    assertThat(String.join("", Files.readAllLines(folder.resolve("path.graph.part.2"))))
        .isIn("0011", "1100");
    assertThat(run(folder, JAVA, "-jar", "ballast.jar", "--version")).contains(VERSION);
  }

  @Test
  void mpjRunsFromTheClone() throws Exception {
    Fork.Transport.SMPDEV.require();
    String command = "./ballast partition examples/meshes/channel.msh.gz -k 2 --method rcb";
    assertThat(run(clone, "sh", "-c", "unset MPJ_HOME; " + command + " --ranks 2 --transport mpj"))
        .contains("imbalance");
  }

  /** Commits to a repository of its own, so that edits not yet committed are tested too. */
  private static Path cloneWorkingTree() throws Exception {
    Path origin = temporary.resolve("origin.git");
    run(temporary, "git", "init", "--bare", origin.toString());
    String git = "git --git-dir=\"$0\" --work-tree=. -c user.name=test -c user.email= ";
    String commit = git + "add --all && " + git + "commit --no-gpg-sign --no-verify -m test";
    run(Fork.ROOT, "sh", "-c", commit, origin.toString());
    run(temporary, "git", "clone", origin.toUri().toString(), "my projects/ballast clone");
    return temporary.resolve("my projects/ballast clone");
  }

  /** Shares the user's downloads, while Ballast's own artifacts stay out of their repository. */
  private static void linkAllBut(String name, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    if (Files.isDirectory(from)) {
      try (Stream<Path> entries = Files.list(from)) {
        for (Path entry : entries.filter(path -> !path.endsWith(name)).toList()) {
          Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
        }
      }
    }
  }

  private static List<String> entries(String library, String suffix) throws IOException {
    String path = "dev/ballast/ballast-%1$s/%2$s/ballast-%1$s-%2$s%3$s.jar";
    Path jar = repository.resolve(path.formatted(library, VERSION, suffix));
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }

  private static void write(Path project, String name, String source) throws IOException {
    Path file = project.resolve("src/main/java").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, source);
  }

  /** Compiles a project with the README's dependencies, and returns the path to run it on. */
  private static String build(Path project, String... optionalLibraries) throws Exception {
    Files.createSymbolicLink(project.resolve("examples"), clone.resolve("examples"));
    String dependencies = readme.blocks("xml").stream().map(Block::code).collect(joining());
    for (String library : optionalLibraries) {
      dependencies =
          dependencies.replaceFirst(
              "</dependencies>\\s*$",
              "<dependency><groupId>dev.ballast</groupId><artifactId>ballast-%s</artifactId></dependency>$0"
                  .formatted(library));
    }
    Files.writeString(project.resolve("pom.xml"), POM.formatted(dependencies));
    maven(project, List.of("compile", "dependency:build-classpath", "-Dmdep.outputFile=jars"));
    return "target/classes" + File.pathSeparator + Files.readString(project.resolve("jars"));
  }

  private static void assertPrintsWhatItSays(String output) {
    assertThat(output).startsWith("total heat ");
    assertThat(readme.blocks("java").get(0).code()).contains("// " + output.strip() + "\n");
  }

  private static void maven(Path folder, List<String> arguments) throws Exception {
    Stream<String> command = Stream.of("mvn", "-B", "-q", "-Dmaven.repo.local=" + repository);
    run(folder, Stream.concat(command, arguments.stream()).toArray(String[]::new));
  }

  private static String run(Path folder, String... command) throws Exception {
    ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
    // A git hook sets these for the checkout under test.
    process.environment().keySet().removeAll(List.of("GIT_DIR", "GIT_INDEX_FILE"));
    try (Job job = new Job(process, Files.createTempDirectory("ballast"), Duration.ofMinutes(8))) {
      return job.finish().outOnSuccess();
    }
  }
}
