package dev.ballast.contract.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ballast.contract.Fork;
import dev.ballast.contract.Fork.Result;
import dev.ballast.contract.Fork.Transport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What only native MPI has to get right. */
@Tag("slow")
class MpiTest {
  private static final String LIBRARY = "-Dballast.mpi.library=";

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI", "MPICH"})
  void theJvmSurvivesAndDataArrivesFromAnyMemory(Transport transport) throws Exception {
    assertPass(Fork.on(transport, 3), "signals", "memories", "flood", "fallback");
  }

  @ParameterizedTest
  @EnumSource(names = {"OPEN_MPI", "MPICH"})
  void aMessageMayPassTwoGibibytes(Transport transport) throws Exception {
    assertPass(Fork.on(transport, 2).jvmOptions("-Xmx2300m", "-XX:+UseG1GC"), "huge");
  }

  @ParameterizedTest
  @CsvSource({"OPEN_MPI, MPICH, libmpich.so.12", "MPICH, OPEN_MPI, libmpi.so.40"})
  void theOtherLaunchersLibraryIsRefused(Transport launcher, Transport other, String file)
      throws Exception {
    other.require();
    assertFails(
        Fork.on(launcher, 2).variable("UCX_TLS", "self,sm"), file, "2 ranks were started, but");
  }

  @Test
  void aMissingOrForeignLibraryIsNamed() throws Exception {
    assertFails(Fork.on(Transport.OPEN_MPI, 1), "absent.so", "cannot load an MPI library");
    assertFails(Fork.on(Transport.OPEN_MPI, 1), "libm.so.6", "neither Open MPI nor MPICH");
  }

  private static void assertPass(Fork fork, String... checks) throws Exception {
    assertThat(fork.run(MpiProgram.class, checks).outOnSuccess().lines()).containsExactly(checks);
  }

  private static void assertFails(Fork fork, String library, String cause) throws Exception {
    Result result = fork.jvmOptions(LIBRARY + library).run(MpiProgram.class, "signals");
    assertThat(result.status()).isNotZero();
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(library, cause);
  }
}
