package dev.ballast.examples;

import dev.ballast.examples.front.Channel;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.io.MeshFiles;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.GhostExchange;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import dev.ballast.transport.Reduction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Assembles a load vector as a finite-element code does: every element adds to its nodes. A node
 * that several ranks share is owned by the lowest of them, and is a ghost on the others.
 */
public final class GhostAssembly {
  private GhostAssembly() {}

  /** Takes a Gmsh file, or nothing for the channel mesh that comes with the examples. */
  public static void main(String[] launcherArgs) {
    Ranks.launch(launcherArgs, GhostAssembly::run);
  }

  private static void run(Communicator comm, String[] args) throws IOException {
    Mesh whole = comm.rank() == 0 ? read(args) : Mesh.empty();
    Mesh mesh;
    try (CommPlan spread = whole.spreadPlan(comm)) {
      mesh = whole.migrate(comm, spread);
    }

    int[] owners = owners(comm, mesh);
    int[] owned = nodes(mesh).filter(node -> owners[node] == comm.rank()).toArray();
    int[] ghosts = nodes(mesh).filter(node -> owners[node] != comm.rank()).toArray();
    int[] ownedThenGhosts = IntStream.concat(Arrays.stream(owned), Arrays.stream(ghosts)).toArray();

    double[] partial = assemble(mesh);
    double[] loads = Arrays.stream(ownedThenGhosts).mapToDouble(node -> partial[node]).toArray();
    try (GhostExchange exchange = GhostExchange.create(comm, ids(mesh, owned), ids(mesh, ghosts))) {
      exchange.accumulate(loads, 1, Reduction.SUM); // Now the owners have the totals,
      exchange.update(loads, 1); // and now the ghosts have too.
    }

    long[] ids = ids(mesh, ownedThenGhosts);
    long[] allIds = comm.allGather(ids);
    double[] allLoads = comm.allGather(loads);
    if (comm.rank() == 0) {
      verify(whole, allIds, allLoads);
    }
    Checksum checksum = new Checksum();
    for (int node = 0; node < owned.length; node++) {
      checksum.add(ids[node], loads[node]);
    }
    checksum.print(comm);
  }

  /** Returns what these elements add to each of their nodes. */
  private static double[] assemble(Mesh mesh) {
    double[] loads = new double[mesh.nodeCount()];
    for (int element = 0; element < mesh.elementCount(); element++) {
      for (int position = 0; position < mesh.elementNodeCount(element); position++) {
        loads[mesh.elementNode(element, position)] += 1 + mesh.elementId(element) % 7;
      }
    }
    return loads;
  }

  /** Collective: all copies of a node apply to one rank, which grants it to the first to arrive. */
  private static int[] owners(Communicator comm, Mesh mesh) {
    long[] ids = nodes(mesh).mapToLong(mesh::nodeId).toArray();
    int[] judges = Arrays.stream(ids).mapToInt(id -> Math.floorMod(id, comm.size())).toArray();
    try (CommPlan plan = CommPlan.create(comm, judges)) {
      long[] claims = new long[plan.receiveCount()];
      plan.doForward(ids, 1, claims);
      int[] claimants = plan.sources();
      Map<Long, Integer> lowest = new HashMap<>();
      int[] verdicts = new int[claims.length];
      Arrays.setAll(verdicts, i -> lowest.computeIfAbsent(claims[i], id -> claimants[i]));
      int[] owners = new int[ids.length];
      plan.doReverse(verdicts, 1, owners);
      return owners;
    }
  }

  /** Checks every copy of every node, ghosts included, against one assembly of the whole mesh. */
  private static void verify(Mesh whole, long[] ids, double[] loads) {
    double[] sequential = assemble(whole);
    Map<Long, Double> byId = new HashMap<>();
    nodes(whole).forEach(node -> byId.put(whole.nodeId(node), sequential[node]));
    for (int copy = 0; copy < ids.length; copy++) {
      Checksum.verify(ids[copy], loads[copy], byId.getOrDefault(ids[copy], Double.NaN));
    }
  }

  private static IntStream nodes(Mesh mesh) {
    return IntStream.range(0, mesh.nodeCount());
  }

  private static long[] ids(Mesh mesh, int[] nodes) {
    return Arrays.stream(nodes).mapToLong(mesh::nodeId).toArray();
  }

  private static Mesh read(String[] args) throws IOException {
    return args.length > 0 ? MeshFiles.readMesh(Path.of(args[0])) : Channel.read();
  }
}
