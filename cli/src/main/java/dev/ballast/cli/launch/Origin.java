package dev.ballast.cli.launch;

import dev.ballast.transport.Launcher;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What started this command, as far as can be told before any transport is running.
 *
 * @param launcher {@code NONE} if nothing did, and so the command is not one rank of several
 * @param size the number of ranks, unless the starter keeps it to itself
 * @param speaks whether this is the one rank on its machine to say what all of them would
 * @param prefix what the starter put before the user's arguments
 */
public record Origin(
    Launcher launcher, int rank, OptionalInt size, boolean speaks, List<String> prefix) {
  public static final Origin USER =
      new Origin(Launcher.NONE, 0, OptionalInt.empty(), true, List.of());

  private static final int MPJ_ARGUMENTS = 3;
  private static final Pattern MPJ_SIZE = Pattern.compile("(?:^|Processes;)(\\d{1,9})(?:;|$)");

  public static Origin of(String[] args, Map<String, String> environment) {
    return switch (Launcher.of(args, environment)) {
      case NONE -> USER;
      case MPJ -> mpj(List.of(args).subList(0, MPJ_ARGUMENTS));
      case MPI -> mpirun(environment);
    };
  }

  private static Origin mpj(List<String> prefix) {
    int rank = Integer.parseInt(prefix.get(0));
    Matcher size = MPJ_SIZE.matcher(prefix.get(1));
    return new Origin(
        Launcher.MPJ,
        rank,
        size.find() ? OptionalInt.of(Integer.parseInt(size.group(1))) : OptionalInt.empty(),
        rank == 0,
        prefix);
  }

  private static Origin mpirun(Map<String, String> variables) {
    int rank = first(variables, "OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK").orElse(0);
    OptionalInt size = first(variables, "OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS");
    OptionalInt onMachine =
        first(variables, "OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID");
    return new Origin(
        Launcher.MPI, rank, size, rank == 0 || onMachine.orElse(rank) == 0, List.of());
  }

  private static OptionalInt first(Map<String, String> variables, String... names) {
    return Stream.of(names)
        .map(variables::get)
        .filter(Objects::nonNull)
        .filter(value -> value.matches("\\d{1,9}"))
        .mapToInt(Integer::parseInt)
        .findFirst();
  }
}
