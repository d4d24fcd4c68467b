package dev.ballast.cli;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.cli.launch.Lifeline;
import dev.ballast.cli.launch.Origin;
import dev.ballast.transport.Launcher;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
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
    description = "Balances meshes and graphs across the ranks of a parallel program.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  ballast partition examples/meshes/channel.msh.gz -k 8 --picture parts.png",
      "  ballast split wing.msh -k 64 -o parts",
      "  ballast evaluate roads.graph roads.graph.part.64",
      "  ballast colour roads.graph --distance 2",
      "  ballast order stiffness.mtx",
      "  ballast demo --ranks 4 --pictures steps",
      "  mpirun -np 4 ballast doctor",
      "  ballast partition --help"
    },
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          PartitionCommand.class,
          SplitCommand.class,
          EvaluateCommand.class,
          ColourCommand.class,
          OrderCommand.class,
          DemoCommand.class,
          DoctorCommand.class,
          RunCommand.class);

  private final Origin origin;

  private Main(Origin origin) {
    this.origin = origin;
  }

  /** Runs the command, and exits with 0 on success, 2 for a bad call or bad input, or else 1. */
  public static void main(String[] args) {
    Origin origin = Origin.of(args, System.getenv());
    if (origin.launcher() == Launcher.MPI) {
      Lifeline.hold(
          () -> System.err.println("ballast: rank " + origin.rank() + " lost its launcher"));
    }
    String[] words = Arrays.copyOfRange(args, origin.prefix().size(), args.length);
    CommandLine command = commandLine(origin, commandsFor(words));
    int status = command.execute(words);
    // System.out keeps its failures, such as a full disk, to itself.
    if (status == ExitCode.OK && System.out.checkError()) {
      complain(command.getErr(), "cannot write to standard output");
      status = ExitCode.SOFTWARE;
    }
    // On success, the threads that a user's program has left running may finish.
    if (status != ExitCode.OK) {
      System.exit(status);
    }
  }

  /** Reading a command's options takes time, so a call that names one gets no other. */
  private static List<Class<?>> commandsFor(String[] words) {
    for (Class<?> command : COMMANDS) {
      if (words.length > 0 && command.getAnnotation(Command.class).name().equals(words[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  static CommandLine commandLine(Origin origin) {
    return commandLine(origin, COMMANDS);
  }

  private static CommandLine commandLine(Origin origin, List<Class<?>> commands) {
    Main main = new Main(origin);
    CommandLine line = new CommandLine(main);
    commands.forEach(line::addSubcommand);
    if (!origin.speaks()) {
      line.setOut(new PrintWriter(Writer.nullWriter()));
    }
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((failure, args) -> main.reportBadCall(failure))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> main.report(failure, command.getErr()));
  }

  Origin origin() {
    return origin;
  }

  private int reportBadCall(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    String name = command.getCommandSpec().qualifiedName();
    return refuse(
        command.getErr(), failure.getMessage() + " (see '" + name + " --help')", ExitCode.USAGE);
  }

  /** One rank answers for all: if another failed too, mpirun might kill it before it had spoken. */
  private int refuse(PrintWriter err, String reason, int status) {
    if (!origin.speaks()) {
      return ExitCode.OK;
    }
    complain(err, reason);
    return status;
  }

  private int report(Exception failure, PrintWriter err) {
    if (failure instanceof LaunchException launch) {
      return refuse(err, String.valueOf(launch.getMessage()), launch.status());
    }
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
  static void complain(PrintWriter err, String message) {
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
