package dev.ballast.mesh.checkpoint;

import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.mesh.table.MeshContents;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A checkpoint's folder. The ranks write a new <em>generation</em> of files beside the old one, and
 * only when all are on the disk does one rename of the manifest switch to it. Whenever the writing
 * stops, the manifest names a whole generation.
 *
 * @param writers the number of ranks that wrote it
 */
@Internal
public record Checkpoint(MeshContents share, Map<String, Double> attributes, int writers) {
  private static final String MANIFEST = "ballast.checkpoint";
  private static final String GENERATION = "generation-";
  private static final Pattern GENERATION_FOLDER = Pattern.compile(GENERATION + "(\\d{1,9})");

  private interface Content {
    void writeTo(ArrayWriter out) throws IOException;
  }

  /**
   * Tells whether one was ever completed. Only then does a generation past the first begin, so a
   * lost manifest is an error to whoever restores, and no reason to start afresh.
   */
  public static boolean isIn(Path folder) {
    try {
      return Files.exists(folder.resolve(MANIFEST))
          || (Files.isDirectory(folder)
              && Arrays.stream(generations(folder)).anyMatch(number -> number > 1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Collective. The attributes are rank 0's. */
  public static void write(
      Group group, Path folder, MeshContents share, Map<String, Double> attributes)
      throws IOException {
    int generation =
        (int)
            group.allReduce(
                (long)
                    SharedFiles.agree(group, () -> group.rank() == 0 ? startGeneration(folder) : 0),
                Reduction.MAX);
    Path draft = folder.resolve(MANIFEST + ".draft");
    try {
      int checksum =
          SharedFiles.agree(
              group,
              () ->
                  writeFile(
                      shareFile(folder, generation, group.rank()),
                      out -> ShareFiles.write(share, out)));
      Manifest manifest =
          new Manifest(
              generation,
              group.gather(0, new int[] {checksum}),
              share.cells().tags(),
              share.cells().mixed(),
              share.fields().stream().map(Manifest.Field::of).toList(),
              attributes);
      SharedFiles.onRoot(
          group,
          () -> {
            writeFile(draft, manifest::write);
            sync(folder.resolve(GENERATION + generation));
            sync(folder);
            Files.move(draft, folder.resolve(MANIFEST), StandardCopyOption.ATOMIC_MOVE);
          });
    } catch (IOException failure) {
      // On a full disk, the room is worth having back.
      try {
        SharedFiles.onRoot(
            group,
            () -> {
              Files.deleteIfExists(draft);
              deleteGenerations(folder, number -> number == generation);
            });
      } catch (IOException another) {
        failure.addSuppressed(another);
      }
      throw failure;
    }
    SharedFiles.onRoot(
        group,
        () -> {
          sync(folder);
          deleteGenerations(folder, number -> number != generation);
        });
  }

  /**
   * Collective: returns this rank's run of the shares, which is its own if the rank count is the
   * same.
   */
  public static Checkpoint read(Group group, Path folder) throws IOException {
    return SharedFiles.agree(group, () -> readRun(folder, group.rank(), group.size()));
  }

  private static Checkpoint readRun(Path folder, long rank, int ranks) throws IOException {
    if (!Files.exists(folder.resolve(MANIFEST))) {
      throw new IOException(folder + " holds no checkpoint: it has no file " + MANIFEST);
    }
    Manifest manifest = readManifest(folder);
    int writers = manifest.checksums().length;
    List<ArrayReader> readers = new ArrayList<>();
    try {
      for (int share = (int) (rank * writers / ranks);
          share < (rank + 1) * writers / ranks;
          share++) {
        ArrayReader in = ArrayReader.open(shareFile(folder, manifest.generation(), share));
        readers.add(in);
        if (in.checksum() != manifest.checksums()[share]) {
          throw in.damaged("it is not the file that " + MANIFEST + " lists");
        }
      }
      return new Checkpoint(ShareFiles.read(readers, manifest), manifest.attributes(), writers);
    } finally {
      for (ArrayReader reader : readers) {
        reader.close();
      }
    }
  }

  private static Manifest readManifest(Path folder) throws IOException {
    try (ArrayReader in = ArrayReader.open(folder.resolve(MANIFEST))) {
      return Manifest.read(in);
    }
  }

  private static Path shareFile(Path folder, int generation, int rank) {
    return folder.resolve(GENERATION + generation).resolve("rank-" + rank + ".bin");
  }

  private static int writeFile(Path file, Content content) throws IOException {
    try (ArrayWriter out = new ArrayWriter(file)) {
      content.writeTo(out);
      return out.finish();
    } catch (IOException e) {
      throw SharedFiles.cannotWrite(file, e);
    }
  }

  private static int startGeneration(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    deleteUnfinished(folder);
    int generation = 1 + Arrays.stream(generations(folder)).max().orElse(0);
    Files.createDirectory(folder.resolve(GENERATION + generation));
    return generation;
  }

  /**
   * Killed writers must not fill the disk. Where the manifest is lost or damaged, nothing is
   * certain.
   */
  private static void deleteUnfinished(Path folder) throws IOException {
    int whole;
    try {
      whole = isIn(folder) ? readManifest(folder).generation() : 0;
    } catch (IOException damaged) {
      return;
    }
    deleteGenerations(folder, number -> number != whole);
  }

  private static int[] generations(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .map(entry -> GENERATION_FOLDER.matcher(entry.getFileName().toString()))
          .filter(Matcher::matches)
          .mapToInt(name -> Integer.parseInt(name.group(1)))
          .toArray();
    }
  }

  /** Deletes only what a checkpoint writes, so a folder with anything else in it stays. */
  private static void deleteGenerations(Path folder, IntPredicate unwanted) throws IOException {
    for (int generation : generations(folder)) {
      Path old = folder.resolve(GENERATION + generation);
      if (unwanted.test(generation) && Files.isDirectory(old)) {
        try (DirectoryStream<Path> shares = Files.newDirectoryStream(old, "rank-[0-9]*.bin")) {
          for (Path share : shares) {
            Files.delete(share);
          }
        }
        old.toFile().delete();
      }
    }
  }

  /** A new name in a folder outlasts a power cut only once the folder is on the disk. */
  private static void sync(Path folder) throws IOException {
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }
}
