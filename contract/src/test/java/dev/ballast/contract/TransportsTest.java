package dev.ballast.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.contract.Fork.Transport;
import org.junit.jupiter.api.Test;

/** Runs the same programs on every transport. */
class TransportsTest {
  @Test
  void theContractHoldsOnThreads() throws Exception {
    assertThat(Fork.on(Transport.THREADS, 3).run(ContractProgram.class).outOnSuccess())
        .contains("clauses hold on 3 ranks");
  }
}
