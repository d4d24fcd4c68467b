package dev.ballast.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.transport.Ranks;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExactSumTest {
  private static double[] values(Random random) {
    int spread = List.of(1, 60, 2000).get(random.nextInt(3));
    int lowest = -1080 + random.nextInt(2100 - spread);
    double[] values = new double[random.nextInt(List.of(6, 12_000).get(random.nextInt(2)))];
    for (int at = 0; at < values.length; at++) {
      values[at] =
          at > 0 && random.nextInt(3) == 0
              ? -values[random.nextInt(at)]
              : Math.scalb(random.nextDouble(-1, 1), lowest + random.nextInt(spread));
    }
    return values;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void isTheTrueSumRoundedOnceHoweverTheValuesAreSpread(int ranks) {
    Random random = new Random(ranks);
    for (int trial = 0; trial < 60; trial++) {
      double[] all = values(random);
      int[] owners = random.ints(all.length, 0, ranks).toArray();
      double exact =
          Arrays.stream(all)
              .mapToObj(BigDecimal::new)
              .reduce(BigDecimal.ZERO, BigDecimal::add)
              .doubleValue();
      Ranks.run(
          ranks,
          comm -> {
            double[] mine =
                IntStream.range(0, all.length)
                    .filter(at -> owners[at] == comm.rank())
                    .mapToDouble(at -> all[at])
                    .toArray();
            double[] ones = DoubleStream.generate(() -> 1).limit(mine.length).toArray();
            ExactSum sum = new ExactSum();
            Arrays.stream(mine).forEach(sum::add);
            assertThat(sum.total(comm)).isEqualTo(exact);
            assertThat(sum.total(comm)).isEqualTo(exact);
            assertThat(ExactSum.of(comm, mine, mine.length)).isEqualTo(exact);
            assertThat(ExactSum.dot(comm, mine, ones, mine.length)).isEqualTo(exact);
          });
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0x1p53 1, 0x1p53",
    "0x1p53 3, 0x1.0000000000002p53",
    "0x1p53 1 0x1p-1000, 0x1.0000000000001p53",
    "-0x1p53 -3 0x1p-1000, -0x1.0000000000001p53",
    "4.9e-324 4.9e-324 1 -1, 1e-323",
    "1.7e308 1.7e308 -1.7e308, 1.7e308",
    "-1.7e308 -1.7e308, -Infinity",
    "Infinity 1, Infinity",
    "Infinity -Infinity, NaN",
    "1 NaN, NaN",
    "-0.0 -0.0, 0.0"
  })
  void roundsToEvenAndKeepsToTheRulesForValuesThatAreNotFinite(String terms, String sum) {
    double[] values = Stream.of(terms.split(" ")).mapToDouble(Double::parseDouble).toArray();
    Ranks.run(
        values.length,
        comm ->
            assertThat(
                    Double.toHexString(ExactSum.of(comm, new double[] {values[comm.rank()], 7}, 1)))
                .isEqualTo(Double.toHexString(Double.parseDouble(sum))));
  }

  @Test
  void theLargestSignificandsOfOneSignDoNotOverflowADigit() {
    double[] values = new double[1 << 14];
    Ranks.run(
        1,
        comm -> {
          for (int exponent = 0; exponent < 64; exponent++) {
            double value =
                Math.scalb(Math.nextDown(exponent < 32 ? 2.0 : 4.0), exponent)
                    * (exponent < 32 ? 1 : -1);
            Arrays.fill(values, value);
            ExactSum singly = new ExactSum();
            Arrays.stream(values).forEach(singly::add);
            assertThat(singly.total(comm)).isEqualTo(value * values.length);
            assertThat(ExactSum.of(comm, values, values.length)).isEqualTo(value * values.length);
          }
          values[9] = Double.POSITIVE_INFINITY;
          assertThat(ExactSum.of(comm, values, values.length)).isEqualTo(Double.POSITIVE_INFINITY);
        });
  }
}
