package dev.ballast.contract.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.contract.Fork.Transport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnThreadsTest extends OnAnyTransport {
  OnThreadsTest() {
    super(Transport.THREADS);
  }

  @Test
  void aFullHeapIsNamedUnderG1() throws Exception {
    aFullHeapIsNamedUnderAnyCollector("-XX:+UseG1GC");
  }

  @Tag("slow")
  @Test
  void aWarningThatFindsTheHeapFullFailsNoRank() throws Exception {
    assertThat(
            failure(Mishap.FILLS_THE_HEAP_AND_PAUSES, SMALL_HEAP, "-Dballast.waitWarningSeconds=2")
                .err())
        .contains("rank 1 failed: java.lang.OutOfMemoryError");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+UseSerialGC",
        "-XX:+UseParallelGC",
        "-XX:+UseZGC",
        "-XX:G1HeapRegionSize=8m"
      })
  void aFullHeapIsNamedUnderAnyCollector(String option) throws Exception {
    assertThat(failure(Mishap.FILLS_THE_HEAP, SMALL_HEAP, option).err())
        .contains("rank 1 failed: java.lang.OutOfMemoryError");
  }
}
