package dev.ballast.cli;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.launch.LaunchException;
import dev.ballast.examples.front.Demo;
import dev.ballast.examples.front.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs {@code ballast demo}, whose code is among the examples. */
@Command(
    name = "demo",
    description = "Moves a front through an adaptive mesh, with and without rebalancing.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  ballast demo",
      "  ballast demo --ranks 8 --pictures steps",
      "  ballast demo --ranks 4 --transport mpj"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class DemoCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin RankOptions ranks;

  @Option(
      names = "--pictures",
      paramLabel = "FOLDER",
      description =
          "Draw each step's parts, as step-01.png and so on. The folder is made if need be.")
  @Nullable Path pictures;

  @Override
  public Integer call() throws JobException, LaunchException, IOException, InterruptedException {
    return ranks.run(
        comm -> {
          Step.Observer observer =
              pictures == null ? step -> {} : new StepPictures(comm, pictures, Demo.STEPS);
          try {
            Demo.run(comm, Demo.STEPS, spec.commandLine().getOut(), observer);
          } catch (Demo.WrongAnswerException e) {
            throw new JobException(ExitCode.SOFTWARE, String.valueOf(e.getMessage()));
          } catch (IOException e) {
            if (e.getCause() instanceof JobException agreed) {
              throw agreed;
            }
            throw e;
          }
        });
  }
}
