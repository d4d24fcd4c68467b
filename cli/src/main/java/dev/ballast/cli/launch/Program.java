package dev.ballast.cli.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** A main class, where to find it, and the user's arguments for it. */
public record Program(ClassPath classPath, String mainClass, List<String> args) {

  /** Reverses {@link #toWords}. */
  static Program fromWords(List<String> words) {
    return new Program(ClassPath.parse(words.get(0)), words.get(1), words.subList(2, words.size()));
  }

  /** Returns this program as arguments for another JVM. */
  List<String> toWords() {
    List<String> words = new ArrayList<>(List.of(classPath.toString(), mainClass));
    words.addAll(args);
    return words;
  }

  /**
   * Runs the program on this thread, and prints what it throws.
   *
   * @param loader one from {@link ClassPath#loader()}
   * @param who names the thrower, as in "rank 3"
   * @return whether {@code main} returned
   */
  public boolean runHere(ClassLoader loader, String who) throws LaunchException {
    System.setProperty("java.class.path", classPath.toString());
    return run(loader, List.of(), who);
  }

  /** Is {@link #runHere} with a transport's arguments before the user's. */
  boolean run(ClassLoader loader, List<String> prefix, String who) throws LaunchException {
    Method main = findMain(loader);
    List<String> all = new ArrayList<>(prefix);
    all.addAll(args);
    Thread.currentThread().setContextClassLoader(loader);
    // Made and rehearsed now, for a failure that leaves the heap too full for either.
    byte[] lastResort =
        ("ballast: " + who + " failed, and the cause cannot be printed; is the heap full?\n")
            .getBytes(UTF_8);
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), false, UTF_8);
    err.write(lastResort, 0, 0);
    try {
      return invoke(main, all, who);
    } catch (Throwable whileReporting) {
      err.write(lastResort, 0, lastResort.length);
      return false;
    }
  }

  private static boolean invoke(Method main, List<String> all, String who) {
    try {
      main.invoke(null, (Object) all.toArray(String[]::new));
      return true;
    } catch (ReflectiveOperationException | Error failure) {
      Throwable cause = failure.getCause();
      boolean wrapped = failure instanceof InvocationTargetException;
      StringWriter trace = new StringWriter();
      (wrapped && cause != null ? cause : failure).printStackTrace(new PrintWriter(trace));
      System.err.print("ballast: " + who + " failed: " + trace);
      return false;
    }
  }

  /** Runs none of the program's code. */
  Method findMain(ClassLoader loader) throws LaunchException {
    String noMain = mainClass + " has no public static void main(String[])";
    try {
      Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
      if (!Modifier.isStatic(main.getModifiers()) || !main.trySetAccessible()) {
        throw LaunchException.badCall(noMain);
      }
      return main;
    } catch (ClassNotFoundException e) {
      throw LaunchException.badCall("there is no class " + mainClass + " on the class path");
    } catch (NoSuchMethodException e) {
      throw LaunchException.badCall(noMain);
    } catch (LinkageError e) {
      throw LaunchException.badCall("cannot load " + mainClass + ": " + e);
    }
  }
}
