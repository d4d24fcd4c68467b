package dev.ballast.cli;

import dev.ballast.cli.launch.ClassPath;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.cli.launch.Program;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the arguments of {@code ballast run}. */
@Command(
    name = "run",
    description = "Runs a program whose main calls Ranks.launch, on any transport.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  ballast run --ranks 4 --transport mpj -cp 'classes:lib/*' my.Solver wing.msh",
      "  mpirun -np 4 ballast run --transport mpi -cp solver.jar my.Solver wing.msh"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RunCommand implements Callable<Integer> {
  @Mixin RankOptions ranks;

  @Option(
      names = {"-cp", "--class-path"},
      required = true,
      paramLabel = "CLASSPATH",
      description = "The program's folders and jars, as for java. Ballast's jar is added.")
  String classPath;

  @Parameters(
      arity = "1..*",
      paramLabel = "MAIN [ARGS...]",
      hideParamSyntax = true,
      parameterConsumer = AllTheRest.class,
      description = "The main class. Whatever follows it is the program's.")
  List<String> words = new ArrayList<>();

  @Override
  public Integer call() throws LaunchException, IOException, InterruptedException {
    ClassPath withBallast = ClassPath.parse(classPath).plus(ClassPath.ofThisJvm());
    return ranks.run(new Program(withBallast, words.get(0), words.subList(1, words.size())));
  }

  /** Takes every word as it is, even one that looks like an option or is {@code --}. */
  static final class AllTheRest implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> rest, ArgSpec words, CommandSpec command) {
      List<String> taken = words.getValue();
      while (!rest.isEmpty()) {
        taken.add(rest.pop());
      }
    }
  }
}
