package dev.ballast.cli;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Quality;
import dev.ballast.loadbalance.Workload;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.PlanOptions;
import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What each rank does for {@code ballast partition}. Ranks share nothing but the communicator, so
 * they may be threads or processes.
 */
final class PartitionJob {
  /** Far more than a job's few dozen. */
  private static final int TRACE_EVENTS = 100_000;

  private static final Set<Method> GEOMETRIC = Set.of(Method.RCB, Method.RIB, Method.HSFC);

  private final Communicator comm;
  private final PartitionOptions options;
  private final RootFiles files;
  private final TimerRegistry timers;
  private final List<String> warnings = new ArrayList<>();

  private record Balanced(Partition partition, Quality quality, List<Double> otherImbalances) {}

  private PartitionJob(Communicator comm, PartitionOptions options) {
    this.comm = comm;
    this.options = options;
    this.files = new RootFiles(comm);
    this.timers = TimerRegistry.create(comm);
  }

  /** Collective: runs the job. Bad input throws on every rank. */
  static PartitionReport run(Communicator comm, PartitionOptions options) throws JobException {
    return new PartitionJob(comm, options).run();
  }

  private PartitionReport run() throws JobException {
    Balancer balancer = balancer();
    OutputFile output = new OutputFile(options.output());
    files.checkOutput(output, options.sources());
    OutputFile trace = startTrace(output);
    try (Share share =
        Share.load(
            comm, timers, options.input(), options.weights(), options.previous(), warnings::add)) {
      checkSuitsMethod(share.input());
      warnOfOtherWeights(share.input());
      Balanced balanced = balance(balancer, share);
      warnings.addAll(balanced.partition().warnings());
      balanced.partition().toleranceMiss().ifPresent(warnings::add);
      migrate(share.input(), balanced.partition());
      try (Timer.Scope scope = timers.timer("write").scope()) {
        int[] partsInFileOrder = share.gather(balanced.partition().parts());
        files.write(output, out -> writeOneALine(partsInFileOrder, out));
      }
      if (trace != null) {
        files.writeTogether(trace, timers::writeTrace);
      }
      return new PartitionReport(
          options,
          comm.size(),
          balanced.quality(),
          balanced.otherImbalances(),
          warnings,
          timers.report());
    }
  }

  /** Returns the trace's file, if one is wanted. */
  private @Nullable OutputFile startTrace(OutputFile output) throws JobException {
    Path path = options.trace();
    if (path == null) {
      return null;
    }
    OutputFile trace = new OutputFile(path);
    files.checkOutput(trace, options.inputs());
    files.checkApart(trace, output);
    timers.startTrace(TRACE_EVENTS);
    return trace;
  }

  private Balancer balancer() throws JobException {
    try {
      return options
          .graph()
          .applyTo(Balancer.builder(comm))
          .method(options.method())
          .parts(options.parts())
          .tolerance(options.tolerance())
          .seed(options.seed())
          .build();
    } catch (IllegalArgumentException refusedOnEveryRank) {
      throw JobException.badInput(String.valueOf(refusedOnEveryRank.getMessage()));
    }
  }

  private void checkSuitsMethod(Input input) throws JobException {
    if (GEOMETRIC.contains(options.method()) && !input.hasCoordinates()) {
      throw JobException.badInput(
          "%s has no coordinates, which --method %s needs; use --method graph"
              .formatted(options.input(), options.methodName()));
    }
  }

  private void warnOfOtherWeights(Input input) {
    if (input.weights().size() > 1) {
      warnings.add(
          "%s has %d weights a vertex; only the first%s is balanced"
              .formatted(
                  options.input(),
                  input.weights().size(),
                  options.weights() == null ? "" : ", which --weights replaces,"));
    }
  }

  private Balanced balance(Balancer balancer, Share share) throws JobException {
    try {
      Workload work = share.workload(comm, timers);
      int[] previous = share.givenParts();
      Partition partition;
      try (Timer.Scope scope = timers.timer("balance").scope()) {
        partition =
            previous == null ? balancer.partition(work) : balancer.repartition(work, previous);
      }
      try (Timer.Scope scope = timers.timer("evaluate").scope()) {
        int[] parts = partition.parts();
        return new Balanced(
            partition,
            balancer.evaluate(work, parts, previous == null ? parts : previous),
            share.otherImbalances(balancer, parts));
      }
    } catch (IllegalArgumentException refusedOnEveryRank) {
      throw JobException.badInput(options.input() + ": " + refusedOnEveryRank.getMessage());
    }
  }

  private void migrate(Input input, Partition partition) {
    PlanOptions planOptions =
        options.trace() == null
            ? PlanOptions.defaults()
            : PlanOptions.defaults().withTimers(timers, "migration");
    Input arrived;
    try (Timer.Scope scope = timers.timer("migrate").scope();
        CommPlan plan = partition.migrationPlan(planOptions)) {
      arrived = input.migrate(comm, plan);
    }
    try (Timer.Scope scope = timers.timer("check").scope()) {
      ArrivalCheck.verify(comm, input, partition.ranks(), arrived);
    }
  }

  private static void writeOneALine(int[] parts, OutputStream out) throws IOException {
    byte[] line = new byte[16];
    for (int part : parts) {
      int length = NumberOutput.outputInt(part, line, 0);
      line[length] = '\n';
      out.write(line, 0, length + 1);
    }
  }
}
