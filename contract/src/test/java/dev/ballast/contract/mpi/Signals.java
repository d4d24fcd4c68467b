package dev.ballast.contract.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Does what the JVM implements with SIGSEGV and SIGFPE, in code hot enough to be compiled. */
final class Signals {
  private static final int ROUNDS = 2_000_000;
  private static final int FAULT_EVERY = 500_000;

  private Signals() {}

  static void check() {
    int[] array = {1};
    int nulls = 0;
    int zeros = 0;
    long sum = 0;
    for (int round = 1; round <= ROUNDS; round++) {
      try {
        sum += firstOver(round % FAULT_EVERY == 0 ? null : array, round % FAULT_EVERY == 1 ? 0 : 1);
      } catch (NullPointerException e) {
        nulls++;
      } catch (ArithmeticException e) {
        zeros++;
      }
    }
    assertThat(nulls).isEqualTo(ROUNDS / FAULT_EVERY).isEqualTo(zeros);
    assertThat(sum).isEqualTo(ROUNDS - nulls - zeros);
    for (int round = 0; round < 5; round++) {
      assertThatThrownBy(() -> descend(1)).isInstanceOf(StackOverflowError.class);
    }
  }

  private static int firstOver(int[] array, int divisor) {
    return array[0] / divisor;
  }

  private static long descend(long depth) {
    return depth == 0 ? 0 : 1 + descend(depth + 1);
  }
}
