package dev.ballast.mesh.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * Damages a small file, text or binary, in many seeded ways. Each copy must give a result or a
 * one-line {@link FileFormatException}, without hanging and within a cap on what is allocated. Some
 * are read on several ranks too, which must change nothing.
 */
public final class Mutations {
  private static final int TRIALS = 1000;
  private static final int TRIALS_A_COMPARISON = 25;
  private static final long MAX_ALLOCATED_BYTES = 64 << 20;
  private static final Duration HANG = Duration.ofSeconds(60);
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /**
   * Only a fault of the whole file has no line: a wrong count, or an unknown kind. Nor has one in
   * binary data, or in arrays that lie apart.
   */
  private static final String CAUSE = "(?s):(\\d+: | there (is|are) | the extension ).+";

  private static final Pattern OF_ARRAYS = Pattern.compile(".*\\.(vtk|vtu|exo)");

  private static final String SYMBOLS = "0123456789 \t\n\r%#$-+.,;\"ex";
  private static final List<String> EXTREMES =
      List.of(
          ("0 -1 1000 999999 249999999 999999999 2147483647 2147483648 4294967297"
                  + " 9223372036854775807 99999999999999999999 1e308 1e999 NaN")
              .split(" "));

  /** Reads a file, and may assert that the result is sound. */
  public interface Reader {
    void read(Path file) throws IOException;
  }

  private Mutations() {}

  /** Writes the sample, and then each damaged copy of it, to {@code file}, and reads that. */
  static void check(Path file, byte[] sample, Reader reader) throws IOException {
    assertBothOutcomesAreCommon(
        countRefused(file, sample, UnaryOperator.identity(), reader), TRIALS);
  }

  /**
   * As {@link #check}, with fewer trials, for a sample that another program wrote. Much of that may
   * be padding or unread, so few need be refused.
   */
  public static void checkLarge(Path file, byte[] sample, Reader reader) throws IOException {
    assertThat(countRefused(file, sample, UnaryOperator.identity(), reader, TRIALS / 4))
        .as("copies refused")
        .isBetween(TRIALS / 40, TRIALS / 4 - 1);
  }

  /**
   * As {@link #check}, for a sample that is gzipped after the damage, and then before it. The
   * checksum lets too few of the second kind through for them to try a reader alone.
   */
  static void checkGzipped(Path file, byte[] sample, Reader reader) throws IOException {
    int damagedBefore = countRefused(file, sample, Mutations::gzip, reader);
    int damagedAfter = countRefused(file, gzip(sample), UnaryOperator.identity(), reader);
    assertBothOutcomesAreCommon(damagedBefore, TRIALS);
    assertBothOutcomesAreCommon(damagedBefore + damagedAfter, 2 * TRIALS);
    assertThat(damagedAfter).as("copies refused by the checksum too").isGreaterThan(damagedBefore);
  }

  /** A reader that took nearly everything, or refused it, would pass the other checks unseen. */
  private static void assertBothOutcomesAreCommon(int refused, int trials) {
    assertThat(refused).as("copies refused").isBetween(trials * 20 / 100, trials * 98 / 100);
  }

  private static byte[] gzip(byte[] plain) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static int countRefused(
      Path file, byte[] sample, UnaryOperator<byte[]> saving, Reader reader) throws IOException {
    return countRefused(file, sample, saving, reader, TRIALS);
  }

  private static int countRefused(
      Path file, byte[] sample, UnaryOperator<byte[]> saving, Reader reader, int trials)
      throws IOException {
    reader.read(Files.write(file, saving.apply(sample)));
    Random random = new Random(sample.length);
    int[] trial = {0};
    int[] refused = {0};
    assertTimeoutPreemptively(
        HANG,
        () -> {
          for (; trial[0] < trials; trial[0]++) {
            String bytes = new String(sample, ISO_8859_1);
            for (int edits = 1 + random.nextInt(3); edits > 0 && !bytes.isEmpty(); edits--) {
              bytes = mutate(bytes, random);
            }
            Files.delete(file); // Overwriting it would make ext4 wait for the disk.
            Files.write(file, saving.apply(bytes.getBytes(ISO_8859_1)));
            refused[0] += isRefused(file, reader, "trial " + trial[0]) ? 1 : 0;
            if (trial[0] % TRIALS_A_COMPARISON == 0) {
              Outcomes.assertAlike(file, 2 + trial[0] / TRIALS_A_COMPARISON % 3);
            }
          }
        },
        () -> "trial " + trial[0] + " hangs");
    return refused[0];
  }

  private static boolean isRefused(Path file, Reader reader, String trial) throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    boolean refused = false;
    try {
      reader.read(file);
    } catch (FileFormatException e) {
      assertThat(e.getMessage())
          .as(trial)
          .hasLineCount(1)
          .matches(
              Pattern.quote(file.toString())
                  + (OF_ARRAYS.matcher(file.toString()).matches() ? ":.+" : CAUSE));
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
