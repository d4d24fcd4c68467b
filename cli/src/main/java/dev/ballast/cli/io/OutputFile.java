package dev.ballast.cli.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A file that is replaced whole or not at all: it is drafted under another name, then renamed. */
public record OutputFile(Path path) {
  private static final int MAX_LINKS = 40;

  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Throws if the file could not be written, or would overwrite an input. */
  void check(Iterable<Path> inputs) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException("it is a folder");
    }
    if (Files.isRegularFile(path)) {
      for (Path input : inputs) {
        if (isSameAs(input)) {
          throw new IOException("it is also an input");
        }
      }
    }
    if (Files.exists(path) && !Files.isWritable(path)) {
      throw new IOException("it is read-only");
    }
    if (isReplaced()) {
      Files.delete(Files.createFile(draftBeside(target())));
    }
  }

  /** Throws if writing this file would replace another output, which need not exist yet. */
  void checkApartFrom(OutputFile other) throws IOException {
    if (isReplaced() && other.isReplaced() && realTarget().equals(other.realTarget())) {
      throw new IOException("it is also another output");
    }
  }

  private boolean isReplaced() throws IOException {
    return standardStream() == null && !isStream();
  }

  private Path realTarget() throws IOException {
    Path target = target().toAbsolutePath();
    return target.resolveSibling(".").toRealPath().resolve(target.getFileName());
  }

  public void replace(Content content) throws IOException {
    FileDescriptor standard = standardStream();
    if (standard != null) {
      // Left open for the report, which follows at the same descriptor's position.
      OutputStream out = new BufferedOutputStream(new FileOutputStream(standard));
      content.writeTo(out);
      out.flush();
      return;
    }
    if (isStream()) {
      write(path, content, APPEND);
      return;
    }
    Path target = target();
    Path draft = draftBeside(target);
    draft.toFile().deleteOnExit(); // For an interrupt, which skips the finally block.
    try {
      write(draft, content, CREATE_NEW);
      PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (old != null && Files.exists(target)) {
        Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
      }
      Files.move(draft, target, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Returns standard output or error if this is it: perhaps a log, which must not be replaced. */
  private @Nullable FileDescriptor standardStream() throws IOException {
    if (isSameAs(Path.of("/dev/stdout"))) {
      return FileDescriptor.out;
    }
    return isSameAs(Path.of("/dev/stderr")) ? FileDescriptor.err : null;
  }

  private boolean isSameAs(Path other) throws IOException {
    return Files.exists(path) && Files.exists(other) && Files.isSameFile(path, other);
  }

  /** A pipe, a device or an open descriptor has to be written to rather than replaced. */
  private boolean isStream() {
    return Files.exists(path) && (!Files.isRegularFile(path) || path.startsWith("/dev/fd"));
  }

  /** A link stays, and the file that it points to is replaced or created. */
  private Path target() throws IOException {
    Path target = path;
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new IOException("its links form a loop");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  private static Path draftBeside(Path target) {
    return target.resolveSibling(
        ".ballast-%x.tmp".formatted(ThreadLocalRandom.current().nextLong()));
  }

  private static void write(Path file, Content content, OpenOption mode) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, mode), 1 << 16)) {
      content.writeTo(out);
    }
  }
}
