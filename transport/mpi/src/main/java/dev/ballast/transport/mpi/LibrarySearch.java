package dev.ballast.transport.mpi;

import dev.ballast.transport.Placement;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the files that may hold the right MPI library, the likeliest first. */
final class LibrarySearch {
  private static final String STANDARD = "libmpi_abi.so.1";

  /** Cray's has the compiler in its name. */
  private static final String CRAYS = "libmpi_{gnu,cray,intel,nvidia,amd,aocc}*.so.12";

  private static final String MPICHS = "libmpi.so.12";

  /** The programs that are the parent of a rank. */
  private static final Pattern LAUNCHERS =
      Pattern.compile(
          "mpirun.*|mpiexec.*|orte(d|run)|prte(d|run)?|hydra_pmi_proxy|pmi_proxy|mpispawn");

  private static final List<String> BESIDE_A_LAUNCHER =
      List.of("../lib", "../lib64", "../lib/release");

  private final Map<String, String> environment;
  private final List<String> names;

  LibrarySearch(Map<String, String> environment) {
    this.environment = environment;
    names = Placement.of(environment).map(Placement::libraries).orElseGet(Placement::anyLibrary);
  }

  /**
   * Returns the launcher's own library, then those on the library path, then the one whose {@code
   * mpiexec} is on the path, and last the names for the system's loader.
   */
  List<String> toLoad() {
    String chosen = System.getProperty(Library.PROPERTY);
    if (chosen != null) {
      return List.of(chosen);
    }
    Optional<Path> launcher = launcherAbove(ProcessHandle.current());
    List<String> files = new ArrayList<>();
    launcher.ifPresent(program -> addInstallation(program, files));
    for (Path folder : folders("LD_LIBRARY_PATH", "CRAY_LD_LIBRARY_PATH")) {
      addFrom(folder, files);
      // Beside a library of another family, the standard one belongs to that one's launcher.
      if (!Files.exists(folder.resolve("libmpi.so"))) {
        addIfThere(folder.resolve(STANDARD), files);
      }
    }
    if (launcher.isEmpty()) {
      folders("PATH").stream()
          .map(folder -> folder.resolve("mpiexec"))
          .filter(Files::isExecutable)
          .findFirst()
          .ifPresent(program -> addInstallation(program, files));
    }
    files.addAll(names);
    files.add(STANDARD);
    return files;
  }

  /** Returns the files to look for among those that the process has loaded. */
  List<String> loaded() {
    Path maps = Path.of("/proc/self/maps");
    if (System.getProperty(Library.PROPERTY) != null || !Files.isReadable(maps)) {
      return toLoad();
    }
    try (Stream<String> lines = Files.lines(maps)) {
      return lines
          .filter(line -> line.matches(".*/libmpi[^/]*"))
          .map(line -> line.substring(line.indexOf('/')))
          .distinct()
          // The standard interface may be a layer over another library.
          .sorted(Comparator.comparing(file -> !file.contains("libmpi_abi")))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<Path> launcherAbove(ProcessHandle process) {
    return process
        .parent()
        .flatMap(
            parent ->
                parent
                    .info()
                    .command()
                    .map(Path::of)
                    .filter(
                        program ->
                            LAUNCHERS.matcher(String.valueOf(program.getFileName())).matches())
                    .or(() -> launcherAbove(parent)));
  }

  private void addInstallation(Path launcher, List<String> files) {
    try {
      Path program = launcher.toRealPath();
      List<Path> folders =
          new ArrayList<>(
              BESIDE_A_LAUNCHER.stream()
                  .map(folder -> program.resolveSibling(folder).normalize())
                  .toList());
      folders.addAll(Runpath.of(program));
      for (Path folder : folders) {
        addFrom(folder, files);
        addIfThere(folder.resolve(STANDARD), files);
      }
    } catch (IOException unreadable) {
      // A site may let its launcher be run but not read. The other places remain.
    }
  }

  private void addFrom(Path folder, List<String> files) {
    names.forEach(name -> addIfThere(folder.resolve(name), files));
    if (names.contains(MPICHS)) {
      try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, CRAYS)) {
        found.forEach(file -> addIfThere(file, files));
      } catch (IOException absent) {
        // Search paths are full of folders that do not exist.
      }
    }
  }

  private static void addIfThere(Path file, List<String> files) {
    if (Files.exists(file)) {
      files.add(file.toAbsolutePath().toString());
    }
  }

  private List<Path> folders(String... variables) {
    return Stream.of(variables)
        .flatMap(
            variable -> Stream.of(environment.getOrDefault(variable, "").split(File.pathSeparator)))
        .filter(folder -> !folder.isEmpty())
        .map(Path::of)
        .toList();
  }
}
