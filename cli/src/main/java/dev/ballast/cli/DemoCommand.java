package dev.ballast.cli;

import dev.ballast.cli.launch.LaunchException;
import dev.ballast.examples.front.Demo;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Runs {@code ballast demo}, whose code is among the examples. */
@Command(
    name = "demo",
    description = "Moves a front through an adaptive mesh, with and without rebalancing.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n",
    footer = {"  ballast demo", "  ballast demo --ranks 4 --transport mpj"})
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class DemoCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin RankOptions ranks;

  @Override
  public Integer call() throws JobException, LaunchException, IOException, InterruptedException {
    return ranks.run(
        comm -> {
          try {
            Demo.run(comm, Demo.STEPS, spec.commandLine().getOut(), step -> {});
          } catch (Demo.WrongAnswerException e) {
            throw new JobException(ExitCode.SOFTWARE, String.valueOf(e.getMessage()));
          }
        });
  }
}
