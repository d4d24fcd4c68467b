package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * For each {@link GraphJob}, partitions a graph, changes its weights, and then both partitions it
 * afresh and repartitions it. The files take the job's name plus {@code .before}, {@code .afresh}
 * and {@code .after}.
 */
public final class GraphRepartitionBenchmark {
  private GraphRepartitionBenchmark() {}

  /** Arguments: {@code GRAPH NEW_WEIGHTS FOLDER JOB...}. */
  public static void main(String[] args) {
    Ranks.launch(args, GraphRepartitionBenchmark::run);
  }

  private static void run(Communicator comm, String[] args) throws IOException {
    ObjectSet graph = GraphJob.read(comm, Path.of(args[0]));

    Workload even = GraphJob.describe(graph).build();
    Workload changed = GraphJob.weighed(comm, graph, Path.of(args[1]));

    for (String job : List.of(args).subList(3, args.length)) {
      Balancer balancer = GraphJob.named(job).balancer(comm);
      int[] before = balancer.partition(even).parts();
      Columns.write(comm, Path.of(args[2], job + ".before"), before);
      Columns.write(comm, Path.of(args[2], job + ".afresh"), balancer.partition(changed).parts());
      int[] after = balancer.repartition(changed, before).parts();
      Columns.write(comm, Path.of(args[2], job + ".after"), after);
    }
  }
}
