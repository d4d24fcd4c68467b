package dev.ballast.mesh.input;

import dev.ballast.mesh.files.MalformedFileException;
import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.plan.ids.Homes;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One rank's side of one pass over a file. Either rank 0 parses it all and streams the spools'
 * chunks out to the ranks in turn, or each rank parses a {@link ByteRange} and keeps its own.
 */
@Internal
public final class Reading {
  // What precedes a chunk.
  private static final int SPOOL = 0;
  private static final int START = 1;
  private static final int LENGTH = 2;
  private static final long[] NO_MORE = {-1, 0, 0};

  /** Reads some of the records that follow a header. */
  public interface Run {
    /** Takes how many of the records come before these. */
    void read(long first, long count) throws IOException;
  }

  public final Group group;
  public final Path file;
  private final int chunkLength;
  private final List<Spool> spools = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();

  private @Nullable ByteRange range;
  private long chunksMade;

  Reading(Group group, Path file, int chunkLength) {
    this.group = group;
    this.file = file;
    this.chunkLength = chunkLength;
  }

  /** On every rank, in the same order, before the file is parsed. */
  public Spool newSpool() {
    Spool spool = new Spool(group, spools.size(), chunkLength, this::pass);
    spools.add(spool);
    return spool;
  }

  /** Returns a limit that holds for each rank's share, for the whole file. */
  public long limit(int ofOneRank) {
    return (long) ofOneRank * group.size();
  }

  /**
   * Has a run read so many records of text, which follow the current line; or just those in this
   * rank's bytes.
   */
  public void lines(TextScanner text, long count, Run run) throws IOException {
    if (range == null) {
      run.read(0, count);
    } else {
      range.lines(text, count, run);
    }
  }

  /** As {@link #lines}, for binary records that start at the current position. */
  public void records(TextScanner text, long count, int bytesEach, Run run) throws IOException {
    if (range == null) {
      run.read(0, count);
    } else {
      range.records(text, count, bytesEach, run);
    }
  }

  /** Has rank 0 read the file alone, for what cannot be divided. */
  public void requireUndivided() throws IOException {
    if (range != null) {
      throw new IOException("this part of the file cannot be divided");
    }
  }

  /** Notes something about the file as a whole. Only rank 0's warnings are passed on. */
  public void warn(String cause) {
    warnings.add(file + ": " + cause);
  }

  /** Notes a fault that the reading can do without. */
  public void warn(MalformedFileException fault, String consequence) {
    warnings.add(fault.getMessage() + "; " + consequence);
  }

  public MalformedFileException error(long line, String cause) {
    return new MalformedFileException(file, line, cause);
  }

  public MalformedFileException error(String cause) {
    return new MalformedFileException(file, cause);
  }

  /** Collective: returns what rank 0 has learnt in parsing. */
  public long fromRoot(long value) {
    long[] values = {value};
    group.broadcast(0, Region.of(values));
    return values[0];
  }

  /** Collective. */
  public boolean fromRoot(boolean value) {
    return fromRoot(value ? 1 : 0) != 0;
  }

  /** Collective. */
  public long sum(long value) {
    return group.allReduce(value, Reduction.SUM);
  }

  /**
   * Collective: runs a local check, and throws the lowest rank's fault on all. That is the first in
   * the file.
   */
  public void check(SharedFiles.Step step) throws IOException {
    SharedFiles.onEach(group, step);
  }

  /** Collective: has rank 0 run a step that fills the spools. */
  void stream(SharedFiles.Step parsing) throws IOException {
    if (group.rank() > 0) {
      receiveChunks();
    }
    SharedFiles.onRoot(
        group,
        () -> {
          try {
            parsing.run();
            spools.forEach(Spool::flush);
          } finally {
            IntStream.range(1, group.size()).forEach(rank -> group.send(rank, Region.of(NO_MORE)));
          }
        });
    long[] totals = spools.stream().mapToLong(Spool::size).toArray();
    group.broadcast(0, Region.of(totals));
    spools.forEach(spool -> spool.settle(0, totals[spool.number]));
  }

  /**
   * Collective: has every rank parse its own bytes. Returns false at any fault or oddity, since
   * what the ranks made of it would depend on where their bytes begin.
   */
  boolean divide(FormatReader<?> reader, long size) throws IOException {
    range = new ByteRange(group, file, size);
    boolean regular =
        group.agree(
            () -> {
              try (TextScanner text = TextScanner.open(file)) {
                reader.parse(text);
                spools.forEach(Spool::flush);
                return warnings.isEmpty();
              } catch (IOException forRankZeroToName) {
                return false;
              }
            });
    long[] firsts = spools.stream().mapToLong(Spool::size).toArray();
    long[] totals = firsts.clone();
    group.exclusiveScan(Region.of(firsts), Reduction.SUM);
    group.allReduce(Region.of(totals), Reduction.SUM);
    spools.forEach(spool -> spool.settle(firsts[spool.number], totals[spool.number]));
    return sum(regular ? 0 : 1) == 0;
  }

  private void pass(Spool spool, Spool.Chunk chunk) {
    int rank = range != null ? group.rank() : Homes.of(chunksMade++, group.size());
    if (rank == group.rank()) {
      spool.keep(chunk);
      return;
    }
    group.send(rank, Region.of(new long[] {spool.number, chunk.start(), chunk.values().length}));
    group.send(rank, Region.of(chunk.values()));
  }

  /**
   * A rank that runs out of memory here cannot wait for an agreement, since rank 0 is waiting for
   * it.
   */
  private void receiveChunks() {
    long[] header = new long[NO_MORE.length];
    for (group.receive(0, Region.of(header));
        header[SPOOL] >= 0;
        group.receive(0, Region.of(header))) {
      long[] values = new long[(int) header[LENGTH]];
      group.receive(0, Region.of(values));
      spools.get((int) header[SPOOL]).keep(new Spool.Chunk(header[START], values));
    }
  }
}
