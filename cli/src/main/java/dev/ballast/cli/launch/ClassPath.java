package dev.ballast.cli.launch;

import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Folders and jars, in the order that they are searched. */
public record ClassPath(List<File> entries) {

  /** Reads a path as {@code java -cp} does: a last {@code *} stands for a folder's jars. */
  public static ClassPath parse(String path) {
    return new ClassPath(
        Stream.of(path.split(File.pathSeparator, -1))
            .map(entry -> new File(entry).getAbsoluteFile())
            .flatMap(entry -> entry.getName().equals("*") ? jarsBeside(entry) : Stream.of(entry))
            .toList());
  }

  /** Returns Ballast's own. */
  public static ClassPath ofThisJvm() {
    return parse(System.getProperty("java.class.path"));
  }

  private static Stream<File> jarsBeside(File wildcard) {
    File[] jars =
        new File(wildcard.getParent())
            .listFiles((folder, name) -> name.toLowerCase(Locale.ROOT).endsWith(".jar"));
    return jars == null ? Stream.empty() : Stream.of(jars).sorted();
  }

  public ClassPath plus(ClassPath later) {
    return new ClassPath(Stream.concat(entries.stream(), later.entries.stream()).toList());
  }

  /** Returns a loader that sees only these entries and the JDK. */
  public URLClassLoader loader() {
    return loader(ClassLoader.getPlatformClassLoader());
  }

  URLClassLoader loader(ClassLoader parent) {
    return new URLClassLoader(entries.stream().map(ClassPath::url).toArray(URL[]::new), parent);
  }

  private static URL url(File entry) {
    try {
      return entry.toURI().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return entries.stream().map(File::getPath).collect(Collectors.joining(File.pathSeparator));
  }
}
