package dev.ballast.mesh.input;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A file that rank 0 has opened, and that all ranks read together. It is opened once, so it may be
 * a pipe.
 */
@Internal
public final class OpenFile implements Closeable {
  /** So many bytes at each end must be alike for ranks to take it that they see the same file. */
  private static final int SAMPLE_BYTES = 1 << 12;

  private static final long UNSEEN = -1;

  /**
   * How finely the work is divided.
   *
   * @param chunkLength the values that are sent at once
   * @param leastDivided the bytes below which rank 0 reads a file quicker than the ranks could
   *     divide it
   */
  public record Grain(int chunkLength, long leastDivided) {
    public static final Grain USUAL = new Grain(1 << 14, 1 << 20);
  }

  /** Looks at the start of the file. */
  public interface Probe {
    int of(TextScanner text) throws IOException;
  }

  private final Group group;
  private final Path file;
  private final Grain grain;
  private final Optional<TextScanner> onRoot;

  /** Collective. */
  public OpenFile(Group group, Path file, Grain grain) throws IOException {
    this.group = group.duplicate("file");
    this.file = file;
    this.grain = grain;
    onRoot =
        SharedFiles.agree(
            group,
            () ->
                group.rank() == 0
                    ? Optional.of(naming(() -> TextScanner.open(file)))
                    : Optional.empty());
  }

  /** Collective: returns what rank 0 finds. The probe may take nothing but blank lines. */
  public int probe(Probe probe) throws IOException {
    return (int)
        group.allReduce(
            SharedFiles.agree(
                group, () -> onRoot.isPresent() ? naming(() -> probe.of(onRoot.get())) : 0),
            Reduction.SUM);
  }

  /**
   * Collective, once: returns this rank's share. Rank 0 passes on the warnings, even if it fails.
   */
  public <T> T read(Function<Reading, FormatReader<T>> readers, Consumer<String> warnings)
      throws IOException {
    Reading reading = new Reading(group, file, grain.chunkLength);
    FormatReader<T> reader = readers.apply(reading);
    long size = reader.divisible() && group.size() > 1 ? sharedSize() : UNSEEN;
    boolean divided = size >= grain.leastDivided && reading.divide(reader, size);
    if (!divided) {
      reading = new Reading(group, file, grain.chunkLength);
      reader = readers.apply(reading);
    }
    FormatReader<T> chosen = reader;
    try {
      if (!divided) {
        reading.stream(
            () ->
                naming(
                    () -> {
                      chosen.parse(onRoot.orElseThrow());
                      return true;
                    }));
      }
      return chosen.collect();
    } finally {
      if (group.rank() == 0) {
        reading.warnings.forEach(warnings);
      }
    }
  }

  /** Collective: returns the size, if it is a plain file that every rank sees alike. */
  private long sharedSize() {
    if (group.allReduce(onRoot.isPresent() && onRoot.get().isPlain() ? 1 : 0, Reduction.MAX) == 0) {
      return UNSEEN;
    }
    long[] own = group.agree(this::sizeAndSample);
    long[] roots = own.clone();
    group.broadcast(0, Region.of(roots));
    return group.allReduce(Arrays.equals(own, roots) ? own[0] : UNSEEN, Reduction.MIN);
  }

  private long[] sizeAndSample() {
    if (Files.isRegularFile(file)) {
      try (FileChannel channel = FileChannel.open(file)) {
        ByteBuffer head = ByteBuffer.allocate(SAMPLE_BYTES);
        ByteBuffer tail = ByteBuffer.allocate(SAMPLE_BYTES);
        channel.read(head, 0);
        channel.read(tail, Math.max(0, channel.size() - SAMPLE_BYTES));
        return new long[] {
          channel.size(),
          Files.getLastModifiedTime(file).toMillis(),
          head.flip().hashCode(),
          tail.flip().hashCode()
        };
      } catch (IOException onlyOnSomeMachines) {
        return new long[] {UNSEEN, 0, 0, 0};
      }
    }
    return new long[] {UNSEEN, 0, 0, 0};
  }

  /** A failure of the system, such as a folder in the file's place, does not name the file. */
  private <T> T naming(SharedFiles.Reading<T> step) throws IOException {
    try {
      return step.read();
    } catch (MalformedFileException e) {
      throw e;
    } catch (IOException e) {
      throw new IOException("cannot read " + file + ": " + SharedFiles.reason(e), e);
    }
  }

  @Override
  public void close() throws IOException {
    if (onRoot.isPresent()) {
      onRoot.get().close();
    }
  }
}
