package dev.ballast.cli;

import java.io.PrintWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code ballast} command: picks the subcommand, and turns failures into exit statuses. */
@Command(
    name = "ballast",
    description = "Balances meshes across the ranks of a parallel program.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = PartitionCommand.class)
public final class Main {
  private Main() {}

  /** Runs the command, and exits with 0 on success, 2 for a bad call or bad input, or else 1. */
  public static void main(String[] args) {
    CommandLine command = commandLine();
    int status = command.execute(args);
    // System.out keeps its failures, such as a full disk, to itself.
    if (status == ExitCode.OK && System.out.checkError()) {
      complain(command.getErr(), "cannot write to standard output");
      status = ExitCode.SOFTWARE;
    }
    System.exit(status);
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((failure, args) -> reportBadCall(failure))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> report(failure, command.getErr()));
  }

  private static int reportBadCall(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    String name = command.getCommandSpec().qualifiedName();
    complain(command.getErr(), failure.getMessage() + " (see '" + name + " --help')");
    return ExitCode.USAGE;
  }

  private static int report(Exception failure, PrintWriter err) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof JobException job) {
        complain(err, String.valueOf(job.getMessage()));
        return job.status();
      }
      if (cause instanceof OutOfMemoryError) {
        complain(err, "out of memory; give Java more, as in JAVA_OPTS=-Xmx8g");
        return ExitCode.SOFTWARE;
      }
    }
    failure.printStackTrace(err);
    err.flush();
    return ExitCode.SOFTWARE;
  }

  /** Prints one line, whatever file names and arguments the message quotes. */
  private static void complain(PrintWriter err, String message) {
    err.println("ballast: " + message.replaceAll("\\p{Cc}", "?"));
    err.flush();
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"ballast " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
