package dev.ballast.mesh.files;

import static java.util.Objects.requireNonNullElse;

import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Agrees on the outcome of reading and writing. */
@Internal
public final class SharedFiles {
  /** A local step. */
  public interface Step {
    void run() throws IOException;
  }

  /** A local step with a result. */
  public interface Reading<T> {
    T read() throws IOException;
  }

  private SharedFiles() {}

  /**
   * Collective: returns a step's result, unless it fails on any rank. Then all throw with the
   * message of the lowest such rank, which itself throws what it caught.
   */
  public static <T> T agree(Group group, Reading<T> reading) throws IOException {
    List<IOException> failures = new ArrayList<>();
    Optional<T> result =
        group.agree(
            () -> {
              try {
                return Optional.of(reading.read());
              } catch (IOException e) {
                failures.add(withReason(e));
                return Optional.empty();
              }
            });
    int lowest =
        (int) group.allReduce(result.isPresent() ? group.size() : group.rank(), Reduction.MIN);
    if (lowest == group.size()) {
      return result.orElseThrow();
    }
    String message =
        group.broadcast(
            lowest, failures.isEmpty() ? "" : String.valueOf(failures.get(0).getMessage()));
    boolean malformed =
        group.allReduce(
                lowest == group.rank() && failures.get(0) instanceof MalformedFileException ? 1 : 0,
                Reduction.MAX)
            > 0;
    throw lowest == group.rank()
        ? failures.get(0)
        : malformed ? new MalformedFileException(message) : new IOException(message);
  }

  /** Collective: {@link #agree} for a step without a result. */
  public static void onEach(Group group, Step step) throws IOException {
    agree(
        group,
        () -> {
          step.run();
          return true;
        });
  }

  /** Collective: {@link #onEach} for a step that only rank 0 takes. */
  public static void onRoot(Group group, Step step) throws IOException {
    onEach(group, group.rank() == 0 ? step : () -> {});
  }

  /** Returns a failure to write that names its file, as one from a full disk does not. */
  public static IOException cannotWrite(Path file, IOException failure) {
    return new IOException("cannot write " + file + ": " + reason(failure), failure);
  }

  private static IOException withReason(IOException failure) {
    return failure instanceof FileSystemException system && system.getReason() == null
        ? new IOException(system.getFile() + ": " + reason(failure), failure)
        : failure;
  }

  /** Returns why a file could not be used, without its name. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileSystemException system) {
      return requireNonNullElse(system.getReason(), failure.getClass().getSimpleName());
    }
    return String.valueOf(failure.getMessage());
  }
}
