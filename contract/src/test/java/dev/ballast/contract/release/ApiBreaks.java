package dev.ballast.contract.release;

import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiField;
import japicmp.model.JApiHasAccessModifier;
import japicmp.model.JApiMethod;
import java.io.File;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleDescriptor.Requires;
import java.lang.module.ModuleFinder;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.CtField;

/**
 * Finds what would stop a program that was written on one jar from linking or compiling on another.
 */
final class ApiBreaks {
  private ApiBreaks() {}

  /**
   * Returns a line for each break in the module's declaration or in the packages that it exported.
   */
  static List<String> between(Path oldJar, Path newJar) {
    ModuleDescriptor before = descriptor(oldJar);
    List<String> breaks = new ArrayList<>(promises(before));
    breaks.removeAll(promises(descriptor(newJar)));
    breaks.replaceAll(promise -> "no longer declared: " + promise);

    JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options
        .getClassPathEntries()
        .addAll(List.of(System.getProperty("java.class.path").split(File.pathSeparator)));
    exported(before)
        .forEach(
            name ->
                options
                    .getFilters()
                    .getIncludes()
                    .add(new JavadocLikePackageFilter(name, /* exclusive= */ true)));
    List<JApiClass> classes =
        new JarArchiveComparator(options)
            .compare(
                new JApiCmpArchive(oldJar.toFile(), "old"),
                new JApiCmpArchive(newJar.toFile(), "new"));
    assertThat(classes).as("the classes compared in %s", oldJar).isNotEmpty();
    for (JApiClass type : classes) {
      addBreaks(type, breaks);
      addChangedConstants(type, breaks);
      addChangedSeal(type, breaks);
    }
    return breaks;
  }

  private static void addBreaks(JApiClass type, List<String> breaks) {
    if (isCompatible(type)
        || (changes("", type).isEmpty() && reachable(type).allMatch(ApiBreaks::isCompatible))) {
      return;
    }
    List<String> changes = new ArrayList<>(changes("", type));
    type.getConstructors().forEach(member -> changes.addAll(changes("constructor ", member)));
    for (JApiMethod method : type.getMethods()) {
      String name = method.getName() + " ";
      changes.addAll(changes(name, method));
      changes.addAll(changes(name, method.getReturnType()));
      method.getParameters().forEach(parameter -> changes.addAll(changes(name, parameter)));
    }
    type.getFields().forEach(member -> changes.addAll(changes(member.getName() + " ", member)));
    type.getInterfaces().forEach(member -> changes.addAll(changes("", member)));
    changes.addAll(changes("", type.getSuperclass()));
    breaks.add(type.getFullyQualifiedName() + ": " + String.join(", ", changes));
  }

  private static boolean isCompatible(JApiCompatibility compared) {
    return compared.isBinaryCompatible() && compared.isSourceCompatible();
  }

  /** Leaves out package-private members, which japicmp counts though no program can reach them. */
  private static Stream<JApiCompatibility> reachable(JApiClass type) {
    return Stream.<List<? extends JApiCompatibility>>of(
            type.getConstructors(),
            type.getMethods(),
            type.getFields(),
            type.getInterfaces(),
            List.of(type.getSuperclass()))
        .<JApiCompatibility>flatMap(List::stream)
        .filter(part -> !(part instanceof JApiHasAccessModifier member && wasHidden(member)));
  }

  private static boolean wasHidden(JApiHasAccessModifier member) {
    return member.getAccessModifier().getOldModifier().orElse(null)
        == AccessModifier.PACKAGE_PROTECTED;
  }

  /** A compiled program holds the old value, which japicmp does not compare. */
  private static void addChangedConstants(JApiClass type, List<String> breaks) {
    for (JApiField field : type.getFields()) {
      Optional<Object> before = field.getOldFieldOptional().map(CtField::getConstantValue);
      Optional<Object> after = field.getNewFieldOptional().map(CtField::getConstantValue);
      if (!wasHidden(field) && before.isPresent() && !before.equals(after)) {
        breaks.add(type.getFullyQualifiedName() + ": " + field.getName() + " has another value");
      }
    }
  }

  /** A new seal shuts out a program's subclass, and a new subclass spoils its exhaustive switch. */
  private static void addChangedSeal(JApiClass type, List<String> breaks) {
    Set<String> before = type.getOldClass().map(ApiBreaks::permitted).orElse(null);
    Set<String> after = type.getNewClass().map(ApiBreaks::permitted).orElse(Set.of());
    if (before != null && !before.containsAll(after)) {
      breaks.add(type.getFullyQualifiedName() + ": permits " + after + " in place of " + before);
    }
  }

  /**
   * Reads the PermittedSubclasses attribute (JVMS 4.7.31). An enum's subclasses are its own affair.
   */
  private static Set<String> permitted(CtClass type) {
    Set<String> names = new TreeSet<>();
    byte[] attribute = type.getAttribute("PermittedSubclasses");
    if (attribute != null && !type.isEnum()) {
      ByteBuffer indices = ByteBuffer.wrap(attribute);
      for (int left = indices.getChar(); left > 0; left--) {
        names.add(type.getClassFile2().getConstPool().getClassInfo(indices.getChar()));
      }
    }
    return names;
  }

  private static List<String> changes(String member, JApiCompatibility compared) {
    return compared.getCompatibilityChanges().stream()
        .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
        .map(change -> member + change.getType())
        .toList();
  }

  private static ModuleDescriptor descriptor(Path jar) {
    assertThat(jar).isRegularFile();
    return ModuleFinder.of(jar).findAll().iterator().next().descriptor();
  }

  /** Returns the packages that a module exports to everyone. */
  private static Stream<String> exported(ModuleDescriptor module) {
    return module.exports().stream().filter(export -> !export.isQualified()).map(Exports::source);
  }

  private static List<String> promises(ModuleDescriptor module) {
    return Stream.of(
            Stream.of("module " + module.name()),
            exported(module).map(name -> "exports " + name),
            module.requires().stream()
                .filter(requires -> requires.modifiers().contains(Requires.Modifier.TRANSITIVE))
                .map(requires -> "requires transitive " + requires.name()))
        .flatMap(promises -> promises)
        .toList();
  }
}
