package dev.ballast.mesh.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Damages a small file, text or binary, in many seeded ways. Each copy must give a result or a
 * one-line {@link FileFormatException}, without hanging and within a cap on what is allocated.
 */
final class Mutations {
  private static final int TRIALS = 1000;
  private static final long MAX_ALLOCATED_BYTES = 64 << 20;
  private static final Duration HANG = Duration.ofSeconds(60);
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final String SYMBOLS = "0123456789 \t\n\r%#$-+.,;\"ex";
  private static final List<String> EXTREMES =
      List.of(
          ("0 -1 1000 999999 249999999 999999999 2147483647 2147483648 4294967297"
                  + " 9223372036854775807 99999999999999999999 1e308 1e999 NaN")
              .split(" "));

  /** Reads a file, and may assert that the result is sound. */
  interface Reader {
    void read(Path file) throws IOException;
  }

  private Mutations() {}

  /** Writes the sample, and then each damaged copy of it, to {@code file}, and reads that. */
  static void check(Path file, byte[] sample, Reader reader) throws IOException {
    reader.read(Files.write(file, sample));
    Random random = new Random(sample.length);
    int[] trial = {0};
    int[] refused = {0};
    assertTimeoutPreemptively(
        HANG,
        () -> {
          for (; trial[0] < TRIALS; trial[0]++) {
            String bytes = new String(sample, ISO_8859_1);
            for (int edits = 1 + random.nextInt(3); edits > 0 && !bytes.isEmpty(); edits--) {
              bytes = mutate(bytes, random);
            }
            Files.writeString(file, bytes, ISO_8859_1);
            refused[0] += isRefused(file, reader, "trial " + trial[0]) ? 1 : 0;
          }
        },
        () -> "trial " + trial[0] + " hangs");
    assertThat(refused[0]).as("copies refused").isPositive();
  }

  private static boolean isRefused(Path file, Reader reader, String trial) throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    boolean refused = false;
    try {
      reader.read(file);
    } catch (FileFormatException e) {
      assertThat(e.getMessage()).as(trial).startsWith(file + ":").hasLineCount(1);
      refused = true;
    } catch (RuntimeException | OutOfMemoryError e) {
      throw new AssertionError(trial + " ends in a stack trace", e);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before)
        .as("bytes allocated in " + trial)
        .isLessThan(MAX_ALLOCATED_BYTES);
    return refused;
  }

  /** Each character stands for one byte. */
  private static String mutate(String bytes, Random random) {
    int at = random.nextInt(bytes.length());
    int end = Math.min(bytes.length(), at + 1 + random.nextInt(20));
    char symbol = SYMBOLS.charAt(random.nextInt(SYMBOLS.length()));
    return switch (random.nextInt(8)) {
      case 0 -> bytes.substring(0, at);
      case 1 -> splice(bytes, at, end, "");
      case 2 -> splice(bytes, at, at, bytes.substring(at, end));
      case 3 -> splice(bytes, at, at, String.valueOf(symbol));
      case 4 -> splice(bytes, at, at + 1, String.valueOf(symbol));
      case 5 -> splice(bytes, at, at + 1, String.valueOf((char) random.nextInt(256)));
      default -> replaceNumber(bytes, random);
    };
  }

  private static String replaceNumber(String bytes, Random random) {
    List<MatchResult> numbers = NUMBER.matcher(bytes).results().toList();
    if (numbers.isEmpty()) {
      return bytes;
    }
    MatchResult number = numbers.get(random.nextInt(numbers.size()));
    return splice(
        bytes, number.start(), number.end(), EXTREMES.get(random.nextInt(EXTREMES.size())));
  }

  private static String splice(String bytes, int start, int end, String replacement) {
    return bytes.substring(0, start) + replacement + bytes.substring(end);
  }
}
