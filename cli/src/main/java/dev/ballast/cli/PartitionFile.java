package dev.ballast.cli;

import dev.ballast.cli.input.ArrivalCheck;
import dev.ballast.cli.input.Input;
import dev.ballast.cli.input.Share;
import dev.ballast.cli.io.JobException;
import dev.ballast.loadbalance.Partition;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.PlanOptions;
import dev.ballast.timers.Timer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Each object's part, one a line, written once the objects have migrated and been checked. */
record PartitionFile(Path path, boolean traced) implements Product {
  @Override
  public void checkOutputs(Job job, List<Path> otherOutputs, List<Path> inputs)
      throws JobException {
    job.files.checkOutputs(Stream.concat(Stream.of(path), otherOutputs.stream()).toList(), inputs);
  }

  @Override
  public void write(Job job, Share share, Partition partition) throws JobException {
    migrate(job, share.input(), partition);
    try (Timer.Scope scope = job.step("write")) {
      share.write(job.files, path, Arrays.stream(partition.parts()).asLongStream().toArray());
    }
  }

  private void migrate(Job job, Input input, Partition partition) {
    PlanOptions planOptions =
        traced
            ? PlanOptions.defaults().withTimers(job.timers, "migration")
            : PlanOptions.defaults();
    Input arrived;
    try (Timer.Scope scope = job.step("migrate");
        CommPlan plan = partition.migrationPlan(planOptions)) {
      arrived = input.migrate(job.comm, plan);
    }
    try (Timer.Scope scope = job.step("check")) {
      ArrivalCheck.verify(job.comm, input, partition.ranks(), arrived);
    }
  }
}
