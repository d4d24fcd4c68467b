package dev.ballast.mesh.files;

import static java.util.Objects.requireNonNull;

import dev.ballast.transport.Internal;
import dev.ballast.transport.engine.Group;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Files that the ranks write under other names, and publish together. One of rank 0's is the
 * <em>index</em>, which names the others: while it exists, they are whole and belong together.
 */
@Internal
public final class Drafts implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;

  /** What goes into a file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Map<Path, Path> draftOfFile = new LinkedHashMap<>();

  public Drafts() {}

  /** Local. */
  public void write(Path file, Content content) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("cannot write " + file + ": it is a folder");
    }
    Path draft =
        file.resolveSibling(".ballast-%x.tmp".formatted(ThreadLocalRandom.current().nextLong()));
    draftOfFile.put(file, draft);
    try (OutputStream out =
        new BufferedOutputStream(
            Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW), BUFFER_BYTES)) {
      content.writeTo(out);
    } catch (IOException e) {
      throw SharedFiles.cannotWrite(file, e);
    }
  }

  /** Collective: puts all ranks' files in place, and the index last. */
  public void publish(Group group, Path index) throws IOException {
    SharedFiles.onRoot(group, () -> Files.deleteIfExists(index));
    SharedFiles.onEach(
        group,
        () -> {
          for (Path file : List.copyOf(draftOfFile.keySet())) {
            if (!file.equals(index)) {
              publish(file);
            }
          }
        });
    SharedFiles.onRoot(group, () -> publish(index));
  }

  /** Local: puts one file in place. */
  public void publish(Path file) throws IOException {
    Files.move(requireNonNull(draftOfFile.get(file)), file, StandardCopyOption.ATOMIC_MOVE);
    draftOfFile.remove(file);
  }

  /** Deletes what was not published. */
  @Override
  public void close() {
    draftOfFile.values().forEach(draft -> draft.toFile().delete());
  }
}
