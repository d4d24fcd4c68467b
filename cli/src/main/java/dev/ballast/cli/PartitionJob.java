package dev.ballast.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ballast.cli.input.Input;
import dev.ballast.cli.input.ObjectInput;
import dev.ballast.cli.input.Share;
import dev.ballast.cli.input.SideFiles;
import dev.ballast.cli.io.JobException;
import dev.ballast.cli.io.OutputFile;
import dev.ballast.cli.io.Report;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.timers.Timer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What each rank does for {@code ballast partition} and {@code ballast split}. */
final class PartitionJob {
  /** Far more than a job's few dozen. */
  private static final int TRACE_EVENTS = 100_000;

  private final Job job;
  private final BalanceOptions options;
  private final Product product;
  private Method method;

  private record Balanced(Partition partition, Job.Score score) {}

  private PartitionJob(Job job, BalanceOptions options, Product product) {
    this.job = job;
    this.options = options;
    this.product = product;
    method = requireNonNullElse(options.method, Method.GRAPH);
  }

  /** Collective: runs the job. Bad input throws on every rank. */
  static Report run(Job job, BalanceOptions options, Product product) throws JobException {
    return new PartitionJob(job, options, product).run();
  }

  private Report run() throws JobException {
    job.build(this::settings); // Refuses bad options before the wait for a large file.
    checkOutputs();
    Path trace = options.trace;
    if (trace != null) {
      job.timers.startTrace(TRACE_EVENTS);
    }
    try (Share share =
        job.load(
            new SideFiles(
                job.options.weights,
                options.previous,
                Integer.MAX_VALUE,
                options.groups,
                options.fixed,
                options.parts))) {
      if (options.method == null && !share.input().hasNeighbours()) {
        method = Method.RCB;
      }
      product.checkInput(job, share.input());
      checkSuitsMethod(share.input());
      warnOfOtherWeights(share.input());
      Balanced balanced = balance(job.build(this::settings), share);
      product.write(job, share, balanced.partition());
      job.show(share, balanced.partition().parts());
      if (trace != null) {
        job.files.writeTogether(new OutputFile(trace), job.timers::writeTrace);
      }
      return job.report(facts(), balanced.score(), options.previous != null);
    }
  }

  /** The product alone may succeed the previous partition. */
  private void checkOutputs() throws JobException {
    List<Path> others = new ArrayList<>(job.options.views());
    others.addAll(JobOptions.given(options.trace));
    List<Path> inputs = new ArrayList<>(job.options.sources());
    inputs.addAll(JobOptions.given(options.groups, options.fixed));
    product.checkOutputs(job, others, inputs);
    job.files.checkOutputs(others, JobOptions.given(options.previous));
  }

  private Balancer.Builder settings() {
    return options.balancer(job.comm, method);
  }

  /** Returns what the report repeats of the options. */
  private Map<String, Object> facts() {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("output", product.path());
    facts.put("method", asWritten(method));
    if (method.needsNeighbours()) {
      facts.put("preset", asWritten(options.graph.preset));
    }
    return facts;
  }

  private static String asWritten(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }

  private void checkSuitsMethod(Input input) throws JobException {
    if (method.needsCoordinates() && !input.hasCoordinates()) {
      throw JobException.badInput(
          "%s has no coordinates, which --method %s needs; give --coordinates, or use --method graph"
              .formatted(job.options.input, asWritten(method)));
    }
    GraphOptions graph = options.graph;
    if (!input.hasNeighbours()
        && (method.needsNeighbours()
            || graph.connected
            || graph.cutCost != null
            || options.fixed != null)) {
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
                      : balancer.repartition(work, previous),
              options.groups,
              options.fixed);
    }
    partition.warnings().stream().map(ObjectInput::withVertexNumbers).forEach(job.warnings::add);
    partition.toleranceMiss().ifPresent(job.warnings::add);
    return new Balanced(partition, job.score(balancer, share, work, partition.parts()));
  }
}
