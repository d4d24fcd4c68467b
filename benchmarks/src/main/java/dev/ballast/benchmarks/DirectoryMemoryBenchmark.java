package dev.ballast.benchmarks;

import dev.ballast.plan.Directory;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.util.Locale;
import java.util.stream.LongStream;

/** Prints the heap that a directory without payloads retains, in bytes an entry. */
public final class DirectoryMemoryBenchmark {
  private static final int IDS = 1_000_000;

  /** The most that a table of 2^21 places holds, at fastutil's load factor. */
  private static final int FULL_TABLE = 3 << 19;

  private DirectoryMemoryBenchmark() {}

  /** Runs on one rank, which is then the home of a known number of ids. */
  public static void main(String[] args) {
    Ranks.run(1, DirectoryMemoryBenchmark::run);
  }

  private static void run(Communicator comm) {
    Directory.create(comm).update(range(0, IDS));
    long before = MemoryBenchmark.heapBytes(comm);
    Directory directory = Directory.create(comm);
    directory.update(range(0, IDS));
    print(comm, "fresh", directory, before);

    // Both the table and the entries' arrays are full, so one more id makes both grow.
    directory.update(range(0, FULL_TABLE));
    directory.update(range(FULL_TABLE, FULL_TABLE + 1));
    print(comm, "grown", directory, before);

    directory.remove(range(IDS / 10, FULL_TABLE + 1));
    print(comm, "emptied", directory, before);
  }

  private static long[] range(long from, long to) {
    return LongStream.range(from, to).toArray();
  }

  private static void print(Communicator comm, String name, Directory directory, long before) {
    double retained = (double) (MemoryBenchmark.heapBytes(comm) - before);
    int entries = directory.localSize();
    System.out.printf(Locale.ROOT, "%s\t%d\t%.1f%n", name, entries, retained / entries);
  }
}
