package dev.ballast.cli;

import static dev.ballast.cli.MultilevelOptions.asWritten;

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
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What each rank does for {@code ballast partition} and {@code ballast split}. */
final class PartitionJob {
  /** Far more than a job's few dozen. */
  private static final int TRACE_EVENTS = 100_000;

  private static final Pattern WEIGHT = Pattern.compile("(?<=in weight )\\d+");

  private final Job job;
  private final BalanceOptions options;
  private final Product product;
  private List<Method> methods;

  private record Balanced(Partition partition, Job.Score score) {}

  private PartitionJob(Job job, BalanceOptions options, Product product) {
    this.job = job;
    this.options = options;
    this.product = product;
    methods = options.methods.isEmpty() ? List.of(Method.GRAPH) : options.methods;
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
    Share share =
        job.load(
            new SideFiles(
                job.options.weights,
                methods.stream().anyMatch(Method::needsNets),
                options.previous,
                Integer.MAX_VALUE,
                options.groups,
                options.fixed,
                options.parts.count()));
    if (options.methods.isEmpty() && !share.input().hasNeighbours()) {
      methods = List.of(share.input().hasNets() ? Method.HYPERGRAPH : Method.RCB);
    }
    if (options.multilevel.objective != null && methods.stream().noneMatch(Method::needsNets)) {
      throw JobException.badInput("--objective needs --method hypergraph");
    }
    product.checkInput(job, share.input());
    for (Method method : methods) {
      checkSuits(method, share.input());
    }
    warnOfOtherWeights(share.weights().size());
    Balanced balanced = balance(job.build(this::settings), share);
    product.write(job, share, balanced.partition());
    job.show(share, balanced.partition().parts());
    if (trace != null) {
      job.files.writeTogether(new OutputFile(trace), job.timers::writeTrace);
    }
    return job.report(facts(), balanced.score(), options.previous != null);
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
    return options.balancer(job.comm, methods);
  }

  /** Returns what the report repeats of the options. */
  private Map<String, Object> facts() {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("output", product.path());
    facts.put(
        "method",
        methods.stream().map(MultilevelOptions::asWritten).collect(Collectors.joining(",")));
    if (methods.stream().anyMatch(Method::isMultilevel)) {
      facts.put("preset", asWritten(options.multilevel.preset));
    }
    if (methods.stream().anyMatch(Method::needsNets)) {
      facts.put("objective", asWritten(options.multilevel.objectiveOrDefault()));
    }
    facts.putAll(options.parts.facts());
    return facts;
  }

  private void checkSuits(Method method, Input input) throws JobException {
    if (method.needsCoordinates() && !input.hasCoordinates()) {
      throw JobException.badInput(
          "%s has no coordinates, which --method %s needs; give --coordinates, or use --method %s"
              .formatted(
                  job.options.input,
                  asWritten(method),
                  input.hasNeighbours() ? "graph" : "hypergraph"));
    }
    MultilevelOptions multilevel = options.multilevel;
    if (!input.hasNeighbours()
        && (method.needsNeighbours()
            || multilevel.connected
            || (!input.hasNets() && (multilevel.cutCost != null || options.fixed != null)))) {
      throw JobException.badInput(
          job.options.input
              + " has no neighbours, which --method graph and its options need"
              + (input.hasNets() ? "; it has nets, for --method hypergraph" : ""));
    }
    if (method.needsNets() && !input.hasNets() && !input.hasNeighbours()) {
      throw JobException.badInput(
          job.options.input + " has no nets or neighbours, which --method hypergraph needs");
    }
  }

  private void warnOfOtherWeights(int count) {
    if (count > Job.MOST_CONSTRAINTS && job.options.constraints == null) {
      job.warnings.add(
          "%s has %d weights a vertex; only the first %d are balanced, or fewer with --constraints"
              .formatted(job.options.input, count, Job.MOST_CONSTRAINTS));
    }
  }

  /** The library counts weights from 0, and the report from 1. */
  private static String withWeightNumber(String miss) {
    return WEIGHT
        .matcher(miss)
        .replaceFirst(weight -> String.valueOf(Integer.parseInt(weight.group()) + 1));
  }

  private Balanced balance(Balancer balancer, Share share) throws JobException {
    Workload work = job.workload(share, Job.MOST_CONSTRAINTS, balancer.needsNets());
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
    partition.toleranceMiss().map(PartitionJob::withWeightNumber).ifPresent(job.warnings::add);
    return new Balanced(
        partition, job.score(balancer, share, work, partition.parts(), balancer.needsNets()));
  }
}
