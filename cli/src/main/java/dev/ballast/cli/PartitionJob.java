package dev.ballast.cli;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.ballast.cli.input.ArrivalCheck;
import dev.ballast.cli.input.Input;
import dev.ballast.cli.input.ObjectInput;
import dev.ballast.cli.input.Share;
import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.OutputFile;
import dev.ballast.cli.io.Report;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.PlanOptions;
import dev.ballast.timers.Timer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What each rank does for {@code ballast partition}. */
final class PartitionJob {
  /** Far more than a job's few dozen. */
  private static final int TRACE_EVENTS = 100_000;

  private static final Set<Method> GEOMETRIC = Set.of(Method.RCB, Method.RIB, Method.HSFC);

  private final Job job;
  private PartitionOptions options;

  private record Balanced(Partition partition, Job.Score score) {}

  private PartitionJob(Job job, PartitionOptions options) {
    this.job = job;
    this.options = options;
  }

  /** Collective: runs the job. Bad input throws on every rank. */
  static Report run(Job job, PartitionOptions options) throws JobException {
    return new PartitionJob(job, options).run();
  }

  private Report run() throws JobException {
    job.build(this::settings); // Refuses bad options before the wait for a large file.
    checkOutputs();
    Path trace = options.trace();
    if (trace != null) {
      job.timers.startTrace(TRACE_EVENTS);
    }
    try (Share share = job.load(options.previous(), Integer.MAX_VALUE)) {
      options = options.suitedTo(share.input());
      checkSuitsMethod(share.input());
      warnOfOtherWeights(share.input());
      Balanced balanced = balance(job.build(this::settings), share);
      migrate(share.input(), balanced.partition());
      job.show(write(share, balanced.partition()));
      if (trace != null) {
        job.files.writeTogether(new OutputFile(trace), job.timers::writeTrace);
      }
      return job.report(options.facts(), balanced.score(), options.previous() != null);
    }
  }

  /** The partition file alone may succeed the previous one. */
  private void checkOutputs() throws JobException {
    List<Path> others = new ArrayList<>(job.options.views());
    others.addAll(JobOptions.given(options.trace()));
    job.files.checkOutputs(
        Stream.concat(Stream.of(options.output()), others.stream()).toList(),
        job.options.sources());
    job.files.checkOutputs(others, JobOptions.given(options.previous()));
  }

  private Balancer.Builder settings() {
    return options
        .graph()
        .applyTo(Balancer.builder(job.comm))
        .method(options.method())
        .parts(options.parts())
        .seed(options.seed());
  }

  private void checkSuitsMethod(Input input) throws JobException {
    if (GEOMETRIC.contains(options.method()) && !input.hasCoordinates()) {
      throw JobException.badInput(
          "%s has no coordinates, which --method %s needs; give --coordinates, or use --method graph"
              .formatted(job.options.input, options.methodName()));
    }
    GraphOptions graph = options.graph();
    if (!input.hasNeighbours()
        && (options.method() == Method.GRAPH || graph.connected || graph.cutCost != null)) {
      throw JobException.badInput(
          job.options.input + " has no neighbours, which --method graph and its options need");
    }
  }

  private void warnOfOtherWeights(Input input) {
    if (input.weights().size() > 1) {
      job.warnings.add(
          "%s has %d weights a vertex; only the first%s is balanced"
              .formatted(
                  job.options.input,
                  input.weights().size(),
                  job.options.weights == null ? "" : ", which --weights replaces,"));
    }
  }

  private Balanced balance(Balancer balancer, Share share) throws JobException {
    Workload work = job.workload(share);
    int[] previous = share.givenParts();
    Partition partition;
    try (Timer.Scope scope = job.step("balance")) {
      partition =
          job.onInput(
              () ->
                  previous == null
                      ? balancer.partition(work)
                      : balancer.repartition(work, previous));
    }
    partition.warnings().stream().map(ObjectInput::withVertexNumbers).forEach(job.warnings::add);
    partition.toleranceMiss().ifPresent(job.warnings::add);
    return new Balanced(partition, job.score(balancer, share, work, partition.parts()));
  }

  private void migrate(Input input, Partition partition) {
    PlanOptions planOptions =
        options.trace() == null
            ? PlanOptions.defaults()
            : PlanOptions.defaults().withTimers(job.timers, "migration");
    Input arrived;
    try (Timer.Scope scope = job.step("migrate");
        CommPlan plan = partition.migrationPlan(planOptions)) {
      arrived = input.migrate(job.comm, plan);
    }
    try (Timer.Scope scope = job.step("check")) {
      ArrivalCheck.verify(job.comm, input, partition.ranks(), arrived);
    }
  }

  /** Writes the partition file, and returns its parts on the root. */
  private int[] write(Share share, Partition partition) throws JobException {
    try (Timer.Scope scope = job.step("write")) {
      int[] inFileOrder = share.gather(partition.parts());
      job.files.write(new OutputFile(options.output()), out -> writeOneALine(inFileOrder, out));
      return inFileOrder;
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
