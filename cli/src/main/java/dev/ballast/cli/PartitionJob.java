package dev.ballast.cli;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Quality;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.DualGraph;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.io.MeshFiles;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.PlanOptions;
import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What each rank does for {@code ballast partition}. Ranks share nothing but the communicator, so
 * they may be threads or processes.
 */
final class PartitionJob {
  /** Far more than a job's few dozen. */
  private static final int TRACE_EVENTS = 100_000;

  private final Communicator comm;
  private final PartitionOptions options;
  private final RootFiles files;
  private final TimerRegistry timers;

  /** A rank's elements with what the files say of them, and the plan that brought them here. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Share(
      Mesh mesh, double @Nullable [] weights, int @Nullable [] previousParts, CommPlan fromRoot) {}

  private record Balanced(Partition partition, Quality quality) {}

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
    Share share = readAndSpread();
    try (CommPlan fromRoot = share.fromRoot()) {
      Balanced balanced = balance(balancer, share);
      migrate(share.mesh(), balanced.partition());
      try (Timer.Scope scope = timers.timer("write").scope()) {
        int[] partsInFileOrder = new int[fromRoot.itemCount()];
        fromRoot.doReverse(balanced.partition().parts(), 1, partsInFileOrder);
        files.write(output, out -> writeOneALine(partsInFileOrder, out));
      }
      if (trace != null) {
        files.writeTogether(trace, timers::writeTrace);
      }
      return new PartitionReport(
          options,
          comm.size(),
          balanced.quality(),
          balanced.partition().toleranceMiss(),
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
      return Balancer.builder(comm)
          .method(options.method())
          .parts(options.parts())
          .tolerance(options.tolerance())
          .seed(options.seed())
          .build();
    } catch (IllegalArgumentException refusedOnEveryRank) {
      throw JobException.badInput(String.valueOf(refusedOnEveryRank.getMessage()));
    }
  }

  private Share readAndSpread() throws JobException {
    Mesh whole;
    double[] allWeights;
    int[] allParts;
    try (Timer.Scope scope = timers.timer("read").scope()) {
      whole = files.read(options.input(), () -> MeshFiles.read(options.input()), Mesh.empty());
      allWeights = readWeights(whole.elementCount());
      allParts = readPrevious(whole.elementCount());
    }
    try (Timer.Scope scope = timers.timer("spread").scope()) {
      CommPlan plan = whole.spreadPlan(comm);
      double[] weights = null;
      if (allWeights != null) {
        weights = new double[plan.receiveCount()];
        plan.doForward(allWeights, 1, weights);
      }
      int[] parts = null;
      if (allParts != null) {
        parts = new int[plan.receiveCount()];
        plan.doForward(allParts, 1, parts);
      }
      return new Share(whole.migrate(comm, plan), weights, parts, plan);
    }
  }

  private double @Nullable [] readWeights(int count) throws JobException {
    Path file = options.weights();
    return file == null
        ? null
        : files.read(file, () -> MeshFiles.readWeights(file, count), new double[0]);
  }

  private int @Nullable [] readPrevious(int count) throws JobException {
    Path file = options.previous();
    return file == null
        ? null
        : files.read(file, () -> MeshFiles.readParts(file, count), new int[0]);
  }

  private Balanced balance(Balancer balancer, Share share) throws JobException {
    try {
      Workload work;
      Partition partition;
      int[] previous = share.previousParts();
      try (Timer.Scope scope = timers.timer("dual graph").scope()) {
        work = describe(share);
      }
      try (Timer.Scope scope = timers.timer("balance").scope()) {
        partition =
            previous == null ? balancer.partition(work) : balancer.repartition(work, previous);
      }
      try (Timer.Scope scope = timers.timer("evaluate").scope()) {
        int[] parts = partition.parts();
        return new Balanced(
            partition, balancer.evaluate(work, parts, previous == null ? parts : previous));
      }
    } catch (IllegalArgumentException refusedOnEveryRank) {
      throw JobException.badInput(options.input() + ": " + refusedOnEveryRank.getMessage());
    }
  }

  private Workload describe(Share share) {
    Mesh mesh = share.mesh();
    DualGraph graph = DualGraph.build(comm, mesh);
    Workload.Builder work =
        Workload.builder(mesh.elementIds())
            .coordinates(3, mesh.centroids())
            .neighbours(graph.offsets(), graph.neighbours());
    double[] weights = share.weights();
    if (weights != null) {
      work.weights(weights);
    }
    return work.build();
  }

  private void migrate(Mesh mesh, Partition partition) {
    PlanOptions planOptions =
        options.trace() == null
            ? PlanOptions.defaults()
            : PlanOptions.defaults().withTimers(timers, "migration");
    Mesh arrived;
    try (Timer.Scope scope = timers.timer("migrate").scope();
        CommPlan plan = partition.migrationPlan(planOptions)) {
      arrived = mesh.migrate(comm, plan);
    }
    try (Timer.Scope scope = timers.timer("check").scope()) {
      ArrivalCheck.verify(comm, mesh, partition.ranks(), arrived);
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
