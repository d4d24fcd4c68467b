package dev.ballast.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.mesh.io.MeshFiles;
import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.ExitCode;

/**
 * Only the root rank writes these files. Each call here is collective, and fails on all ranks or
 * none.
 */
public final class RootFiles {
  public static final int ROOT = 0;

  private final Communicator comm;

  public interface Step {
    void run() throws IOException;
  }

  public RootFiles(Communicator comm) {
    this.comm = comm;
  }

  /**
   * Refuses outputs that cannot be written, or would replace an input or each other, so that the
   * user need not wait to learn it.
   */
  public void checkOutputs(List<Path> outputs, List<Path> inputs) throws JobException {
    List<OutputFile> earlier = new ArrayList<>();
    List<Path> guarded = withPieces(inputs);
    for (Path path : outputs) {
      OutputFile file = new OutputFile(path);
      output(
          path,
          () -> {
            file.check(guarded);
            for (OutputFile other : earlier) {
              file.checkApartFrom(other);
            }
          },
          ExitCode.USAGE);
      earlier.add(file);
    }
  }

  private List<Path> withPieces(List<Path> inputs) {
    return comm.rank() != ROOT
        ? inputs
        : Stream.concat(
                inputs.stream(),
                inputs.stream().flatMap(input -> MeshFiles.piecesOf(input).stream()))
            .toList();
  }

  /**
   * Refuses a folder that could not be made or written to, or in which an input would be replaced.
   * It makes nothing.
   */
  public void checkFolder(Path folder, Predicate<Path> replaced, List<Path> inputs)
      throws JobException {
    output(
        folder,
        () -> {
          for (Path input : withPieces(inputs)) {
            if (replaced.test(input)) {
              throw new IOException("that would replace the input " + input);
            }
          }
          Path nearest = folder.toAbsolutePath();
          while (!Files.exists(nearest) && nearest.getParent() != null) {
            nearest = nearest.getParent();
          }
          if (!Files.isDirectory(nearest)) {
            throw new FileAlreadyExistsException(nearest.toString());
          }
          if (!Files.isWritable(nearest)) {
            throw new AccessDeniedException(nearest.toString());
          }
        },
        ExitCode.USAGE);
  }

  /** Makes a folder, and any above it, unless it exists. */
  public void createFolder(Path folder) throws JobException {
    output(
        folder,
        () -> {
          if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
          }
        },
        ExitCode.USAGE);
  }

  /** Writes content that is collective, and so must run on every rank even if the file fails. */
  public void writeTogether(OutputFile file, OutputFile.Content content) throws JobException {
    AtomicBoolean joined = new AtomicBoolean();
    String problem = "";
    try {
      try {
        if (comm.rank() == ROOT) {
          file.replace(
              out -> {
                joined.set(true);
                content.writeTo(out);
              });
        }
      } finally {
        if (!joined.get()) {
          content.writeTo(OutputStream.nullOutputStream());
        }
      }
    } catch (IOException e) {
      problem = comm.rank() == ROOT ? cannotWrite(file.path(), e) : "";
    }
    agree(problem, ExitCode.SOFTWARE);
  }

  public void write(OutputFile file, OutputFile.Content content) throws JobException {
    output(file.path(), () -> file.replace(content), ExitCode.SOFTWARE);
  }

  private void output(Path file, Step step, int statusOnFailure) throws JobException {
    String problem = "";
    try {
      if (comm.rank() == ROOT) {
        step.run();
      }
    } catch (IOException e) {
      problem = cannotWrite(file, e);
    }
    agree(problem, statusOnFailure);
  }

  private void agree(String problem, int status) throws JobException {
    byte[] shared = comm.allGather(problem.getBytes(UTF_8));
    if (shared.length > 0) {
      throw new JobException(status, new String(shared, UTF_8));
    }
  }

  private static String cannotWrite(Path file, IOException failure) {
    return "cannot write " + file + ": " + reason(failure);
  }

  private static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return failure instanceof FileSystemException system && system.getReason() != null
        ? system.getReason()
        : String.valueOf(failure.getMessage());
  }
}
