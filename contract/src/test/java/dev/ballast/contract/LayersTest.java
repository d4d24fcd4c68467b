package dev.ballast.contract;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.conditions.ArchConditions;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Region;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the order of the modules and packages that docs/architecture.md describes. */
class LayersTest {
  private static final List<Path> CLASS_FOLDERS = classFolders();

  private static final JavaClasses BALLAST = new ClassFileImporter().importPaths(CLASS_FOLDERS);

  /** Finds them, so that a new module fails the tests until it is given its place. */
  private static List<Path> classFolders() {
    try (Stream<Path> folders = Files.list(Fork.ROOT);
        Stream<Path> transports = Files.list(Fork.ROOT.resolve("transport"))) {
      return Stream.concat(folders, transports)
          .filter(module -> !module.endsWith("benchmarks"))
          .map(module -> module.resolve("target/classes"))
          .filter(Files::isDirectory)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aModuleUsesOnlyThoseBelowIt() {
    layeredArchitecture()
        .consideringOnlyDependenciesInAnyPackage("dev.ballast..")
        .ensureAllClassesAreContainedInArchitecture()
        .layer("transport")
        .definedBy(inPackages("transport(\\.(?!mp[ij]$).+)?"))
        .optionalLayer("mpj")
        .definedBy("dev.ballast.transport.mpj")
        .optionalLayer("mpi")
        .definedBy("dev.ballast.transport.mpi")
        .layer("timers")
        .definedBy("dev.ballast.timers..")
        .layer("plan")
        .definedBy("dev.ballast.plan..")
        .layer("loadbalance")
        .definedBy("dev.ballast.loadbalance..")
        .layer("ordering")
        .definedBy("dev.ballast.ordering..")
        .layer("mesh")
        .definedBy("dev.ballast.mesh..")
        .layer("formats")
        .definedBy("dev.ballast.hdf5", "dev.ballast.compression")
        .layer("examples")
        .definedBy("dev.ballast.examples..")
        .layer("cli")
        .definedBy("dev.ballast.cli..")
        .whereLayer("mpj")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("mpi")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("mpj")
        .mayOnlyAccessLayers("transport")
        .whereLayer("mpi")
        .mayOnlyAccessLayers("transport")
        .whereLayer("timers")
        .mayOnlyBeAccessedByLayers("plan", "loadbalance", "ordering", "mesh", "examples", "cli")
        .whereLayer("plan")
        .mayOnlyBeAccessedByLayers("loadbalance", "ordering", "mesh", "examples", "cli")
        .whereLayer("loadbalance")
        .mayOnlyBeAccessedByLayers("ordering", "mesh", "examples", "cli")
        .whereLayer("ordering")
        .mayOnlyBeAccessedByLayers("mesh", "examples", "cli")
        .whereLayer("mesh")
        .mayOnlyBeAccessedByLayers("formats", "examples", "cli")
        .whereLayer("formats")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("examples")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(BALLAST);
  }

  /**
   * The exception is the transport's entry points. Their static and default methods must reach the
   * classes that implement them, and they cannot leave the package that 0.1.0 gave them.
   */
  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("dev.ballast.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            belongToAnyOf(Ranks.class, Region.class, Communicator.class), alwaysTrue())
        .check(BALLAST);
  }

  @Test
  void theCommandLineAndTheExamplesUseOnlyTheApi() throws IOException {
    noClasses()
        .that(inPackages("(cli|examples).*"))
        .should()
        .dependOnClassesThat(unexported())
        .check(BALLAST);
  }

  @Test
  void aPublicClassIsExportedOrSaysThatItIsInternal() throws IOException {
    classes()
        .that(unexported())
        .and()
        .arePublic()
        .and()
        .areTopLevelClasses()
        .should()
        .beAnnotatedWith(Internal.class)
        .check(BALLAST);
    classes()
        .that()
        .areAnnotatedWith(Internal.class)
        .should(ArchConditions.be(unexported()))
        .check(BALLAST);
  }

  private static DescribedPredicate<JavaClass> inPackages(String regex) {
    return describe(
        "in " + regex, type -> type.getPackageName().matches("dev\\.ballast\\." + regex));
  }

  /** Returns the libraries' classes outside the packages that their modules export to everyone. */
  private static DescribedPredicate<JavaClass> unexported() throws IOException {
    Set<String> exported = new HashSet<>();
    for (Path folder : CLASS_FOLDERS) {
      Path declaration = folder.resolve("module-info.class");
      if (Files.exists(declaration)) {
        ModuleDescriptor.read(ByteBuffer.wrap(Files.readAllBytes(declaration))).exports().stream()
            .filter(export -> !export.isQualified())
            .map(Exports::source)
            .forEach(exported::add);
      }
    }
    // The MPI adapter has no declaration, and one class for users.
    return inPackages("(?!cli|examples).*")
        .and(
            describe(
                "unexported",
                type ->
                    !exported.contains(type.getPackageName())
                        && !type.getName().equals("dev.ballast.transport.mpi.MpiBridge")));
  }
}
