package dev.ballast.cli;

import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.OutputFile;
import dev.ballast.cli.io.RootFiles;
import dev.ballast.cli.view.Picture;
import dev.ballast.examples.front.Step;
import dev.ballast.mesh.Mesh;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Draws each of the demo's steps into a folder. */
final class StepPictures implements Step.Observer {
  private final Communicator comm;
  private final RootFiles files;
  private final Path folder;

  /** Collective: makes the folder, and refuses it if any picture could not be written. */
  StepPictures(Communicator comm, Path folder, int steps) throws JobException {
    this.comm = comm;
    this.files = new RootFiles(comm);
    this.folder = folder;
    files.createFolder(folder);
    files.checkOutputs(IntStream.rangeClosed(1, steps).mapToObj(this::file).toList(), List.of());
  }

  /** Collective: a failure to write comes on every rank, with a {@link JobException} as cause. */
  @Override
  public void see(Step step) throws IOException {
    Mesh mine = step.elements();
    int[] destinations = new int[mine.elementCount()];
    Arrays.fill(destinations, RootFiles.ROOT);
    try (CommPlan toRoot = CommPlan.create(comm, destinations)) {
      Mesh whole = mine.migrate(comm, toRoot);
      int[] parts = new int[toRoot.receiveCount()];
      toRoot.doForward(step.parts(), 1, parts);
      files.write(new OutputFile(file(step.number())), out -> Picture.write(whole, parts, out));
    } catch (JobException e) {
      throw new IOException(e);
    }
  }

  private Path file(int step) {
    return folder.resolve(String.format(Locale.ROOT, "step-%02d.png", step));
  }
}
