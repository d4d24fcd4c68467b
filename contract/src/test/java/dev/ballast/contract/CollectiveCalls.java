package dev.ballast.contract;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Fields;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Adjacency;
import dev.ballast.mesh.DualGraph;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import dev.ballast.mesh.Shape;
import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.mesh.io.InputFiles;
import dev.ballast.ordering.Colourer;
import dev.ballast.ordering.NestedDissection;
import dev.ballast.plan.Codec;
import dev.ballast.plan.CommPlan;
import dev.ballast.plan.Directory;
import dev.ballast.plan.GhostExchange;
import dev.ballast.plan.HaloExchange;
import dev.ballast.plan.WindowExchange;
import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerOptions;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The public collective methods, ready to call on objects that all ranks have made together. */
final class CollectiveCalls {
  /** One of the calls. */
  interface Call {
    void run() throws Exception;
  }

  /** Set-up calls, in which the ranks agree on errors. */
  final Map<String, Call> setUps = new LinkedHashMap<>();

  /** The communicator's own. */
  final Map<String, Call> collectives = new LinkedHashMap<>();

  /** Calls on channels of their own, in which every rank both sends and receives. */
  final Map<String, Call> exchanges = new LinkedHashMap<>();

  private final Communicator comm;
  private final long[] ids;
  private final long[] nextIds;
  private final int[] next;

  /** Collective. Each call makes objects of its own. */
  CollectiveCalls(Communicator comm) {
    this.comm = comm;
    ids = new long[] {comm.rank()};
    next = new int[] {(comm.rank() + 1) % comm.size()};
    nextIds = new long[] {next[0]};
    addPlans();
    addPatterns();
    addBalancing();
    addOrdering();
    addTimers();
    addCollectives();
  }

  private void addPlans() {
    CommPlan plan = CommPlan.create(comm, next);
    Codec<Long> codec =
        new Codec<>() {
          @Override
          public void write(Long item, ByteBuffer out) {
            out.putLong(item);
          }

          @Override
          public Long read(ByteBuffer in) {
            return in.getLong();
          }
        };
    Mesh mesh =
        Mesh.builder()
            .addNode(ids[0], comm.rank(), 0, 0)
            .addNode(ids[0] + 1, comm.rank() + 1, 0, 0)
            .addElement(ids[0], Shape.LINE, ids[0], ids[0] + 1)
            .build();
    setUps.put("CommPlan.create", () -> CommPlan.create(comm, next));
    setUps.put("CommPlan.resize", () -> plan.resize(new int[] {2}));
    setUps.put("CommPlan.resizeReverse", () -> plan.resizeReverse(new int[] {2}));
    setUps.put("CommPlan.inverse", plan::inverse);
    setUps.put("CommPlan.doForward", () -> plan.doForward(List.of(1L), codec));
    setUps.put("CommPlan.doReverse", () -> plan.doReverse(List.of(1L), codec, Arrays.asList(0L)));
    setUps.put("Mesh.migrate", () -> mesh.migrate(comm, plan));
    setUps.put("ObjectSet.migrate", () -> ObjectSet.builder(ids).build().migrate(comm, plan));
    setUps.put("spreadPlan", () -> mesh.spreadPlan(comm));
    setUps.put("Mesh.workloadWithNets", () -> mesh.workloadWithNets(comm, Adjacency.CONFORMING));
    setUps.put(
        "InputFiles.readWeights", () -> InputFiles.on(comm).readWeights(Path.of("/dev/null"), 0));
    setUps.put("DualGraph.build", () -> DualGraph.build(comm, mesh));
    setUps.put("DistributedMeshBuilder.build", () -> DistributedMesh.builder(comm).build(mesh));
    exchanges.put("forward", () -> plan.doForward(ids, 1, new long[1]));
    exchanges.put("reverse", () -> plan.doReverse(ids, 1, new long[1]));
  }

  private void addPatterns() {
    Directory directory = Directory.create(comm);
    setUps.put("Directory.Builder.build", () -> Directory.create(comm));
    setUps.put("Directory.update", () -> directory.update(ids));
    setUps.put("Directory.find", () -> directory.find(ids));
    setUps.put("Directory.remove", () -> directory.remove(ids));

    GhostExchange ghosts = GhostExchange.create(comm, ids, nextIds);
    setUps.put("GhostExchange.create", () -> GhostExchange.create(comm, ids, nextIds));
    exchanges.put("update", () -> ghosts.update(new long[2], 1));
    exchanges.put("accumulate", () -> ghosts.accumulate(new long[2], 1, Reduction.SUM));

    HaloExchange.Builder ring = HaloExchange.builder(comm, 1, 1).ring(true);
    HaloExchange halo = ring.build();
    setUps.put("HaloExchange.Builder.build", ring::build);
    exchanges.put("halo exchange", () -> halo.execute(Region.of(new long[3])));

    WindowExchange window = WindowExchange.create(comm, 1, next[0], next[0]);
    setUps.put("WindowExchange.create", () -> WindowExchange.create(comm, 1, 0, 0));
    setUps.put("WindowExchange.setRanges", () -> window.setRanges(1, next[0], next[0]));
    exchanges.put(
        "window exchange",
        () -> {
          window.start(Region.of(ids), 1, 1, Region.of(new long[1]));
          window.end();
        });
  }

  private void addBalancing() {
    Workload work = Workload.builder(ids).coordinates(1, new double[] {comm.rank()}).build();
    Balancer balancer = Balancer.builder(comm).build();
    Partition partition = balancer.partition(work);
    Directory directory = Directory.create(comm);
    setUps.put("Balancer.Builder.build", () -> Balancer.builder(comm).build());
    setUps.put("Balancer.partition", () -> balancer.partition(work));
    setUps.put("Balancer.repartition(work, parts)", () -> balancer.repartition(work, next));
    setUps.put("Balancer.repartition(work, previous)", () -> balancer.repartition(work, partition));
    setUps.put(
        "Balancer.repartition(work, previous, parts)",
        () -> balancer.repartition(work, partition, next));
    setUps.put(
        "Balancer.repartition(work, cuts)", () -> balancer.repartition(work, partition.cuts()));
    setUps.put(
        "Balancer.repartition(work, cuts, parts)",
        () -> balancer.repartition(work, partition.cuts(), next));
    setUps.put("Communicator.machines", comm::machines);
    setUps.put("Balancer.evaluate", () -> balancer.evaluate(work, next));
    setUps.put("Balancer.isBalanced", () -> balancer.isBalanced(work, next));
    setUps.put("Balancer.adopt", () -> balancer.adopt(work, next));
    setUps.put("Partition.moves", partition::moves);
    setUps.put("Partition.migrate", () -> partition.migrate(new Fields()));
    setUps.put(
        "Partition.migrate(fields, directory)", () -> partition.migrate(new Fields(), directory));
    setUps.put("Partition.migrationPlan", partition::migrationPlan);
  }

  private void addOrdering() {
    Workload work = Workload.builder(ids).neighbours(new int[] {0, 1}, nextIds).build();
    Colourer colourer = Colourer.builder(comm).build();
    setUps.put("Colourer.colour", () -> colourer.colour(work));
    setUps.put("Colourer.isValid", () -> colourer.isValid(work, next));
    setUps.put("NestedDissection.order", () -> NestedDissection.builder(comm).build().order(work));
  }

  /** A registry has channels of its own, so its calls meet no others. */
  private void addTimers() {
    TimerRegistry timers = TimerRegistry.create(comm);
    timers.timer("a");
    timers.startTrace(1);
    exchanges.put("TimerRegistry.report", timers::report);
    Timer together = timers.timer("b", TimerOptions.defaults().withBarrier(true));
    exchanges.put("a barrier timer", () -> together.time(() -> {}));
    exchanges.put("TimerRegistry.report(name)", () -> timers.report("a"));
    exchanges.put(
        "TimerRegistry.writeTrace", () -> timers.writeTrace(OutputStream.nullOutputStream()));
  }

  /** Their messages are as like each other's, and the set-up calls', as they can be. */
  private void addCollectives() {
    int size = comm.size();
    collectives.put("barrier", comm::barrier);
    collectives.put("broadcast", () -> comm.broadcast(0, Region.of(new long[1])));
    collectives.put("allReduce by sum", () -> comm.allReduce(1, Reduction.SUM));
    collectives.put("allReduce by max", () -> comm.allReduce(1, Reduction.MAX));
    collectives.put(
        "allReduce by min", () -> comm.allReduce(Region.of(new long[3]), Reduction.MIN));
    collectives.put("scan", () -> comm.scan(1, Reduction.SUM));
    collectives.put("exclusiveScan", () -> comm.exclusiveScan(1, Reduction.SUM));
    collectives.put(
        "allGather of one", () -> comm.allGather(Region.of(next), Region.of(new int[size])));
    collectives.put(
        "allGather of two",
        () -> comm.allGather(Region.of(new int[2]), Region.of(new int[2 * size])));
    int[] threes = IntStream.range(0, size).map(rank -> 3).toArray();
    collectives.put(
        "allGather with counts",
        () -> comm.allGather(Region.of(new int[3]), Region.of(new int[3 * size]), threes));
    collectives.put("allToAll of regions", () -> comm.allToAll(regions(size), regions(size), 0));
    collectives.put("allGather of arrays", () -> comm.allGather(next));
    collectives.put("gather", () -> comm.gather(0, Region.of(next), Region.of(new int[size])));
    collectives.put(
        "gather to rank 1", () -> comm.gather(1, Region.of(next), Region.of(new int[size])));
    collectives.put("gather of arrays", () -> comm.gather(0, next));
    collectives.put(
        "allToAll", () -> comm.allToAll(Region.of(new long[size]), Region.of(new long[size])));
    collectives.put("split", () -> comm.split(0, 0));
  }

  private static Region[] regions(int count) {
    return Stream.generate(() -> Region.of(new int[1])).limit(count).toArray(Region[]::new);
  }

  Map<String, Call> all() {
    Map<String, Call> all = new LinkedHashMap<>(setUps);
    all.putAll(collectives);
    all.putAll(exchanges);
    return all;
  }
}
