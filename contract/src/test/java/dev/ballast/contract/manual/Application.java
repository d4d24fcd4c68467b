package dev.ballast.contract.manual;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Partition;
import dev.ballast.loadbalance.Workload;
import dev.ballast.mesh.Mesh;
import dev.ballast.plan.Codec;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.timers.TimerReport;
import dev.ballast.transport.Communicator;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * One rank of the reader's application: the names that the manual's fragments use without declaring
 * them. A fragment runs in a subclass, so its own declarations hide these.
 */
public abstract class Application {
  private static final int COUNT = 200;

  /** Something that only a codec can move. */
  public record Material(double density) {}

  protected final Communicator comm;
  protected final PrintWriter out = new PrintWriter(Writer.nullWriter());

  protected long[] ids;
  protected double[] weights;
  protected double[] xyz;
  protected double[] uvw;
  protected int[] offsets = IntStream.rangeClosed(0, COUNT).map(i -> 2 * i).toArray();
  protected long[] neighbourIds;
  protected int[] nodeOffsets = offsets;
  protected long[] nodeIds;
  protected List<Material> materials;
  protected Codec<Material> codec =
      new Codec<>() {
        @Override
        public void write(Material material, ByteBuffer bytes) {
          bytes.putDouble(material.density());
        }

        @Override
        public Material read(ByteBuffer bytes) {
          return new Material(bytes.getDouble());
        }
      };

  protected double x = 0.1;
  protected double y = 0.5;
  protected double z = 0.9;
  protected double[] domainLow = {0, 0, 0};
  protected double[] domainHigh = {1, 1, 1};
  protected double[] boxLow = {0.2, 0.2, 0.2};
  protected double[] boxHigh = {0.6, 0.6, 0.6};

  protected Workload work;
  protected Balancer balancer;
  protected Partition partition;
  protected int[] parts;
  protected TimerReport report;

  /** Makes a ring of objects at random places, and partitions it. Collective. */
  protected Application(Communicator comm) {
    this.comm = comm;
    Random random = new Random(comm.rank());
    long total = (long) COUNT * comm.size();
    ids = LongStream.range(0, COUNT).map(i -> (long) COUNT * comm.rank() + i).toArray();
    weights = random.doubles(COUNT, 1, 2).toArray();
    xyz = random.doubles(3 * COUNT).toArray();
    uvw = random.doubles(3 * COUNT).toArray();
    neighbourIds =
        Arrays.stream(ids)
            .flatMap(id -> LongStream.of((id + total - 1) % total, (id + 1) % total))
            .toArray();
    nodeIds = neighbourIds;
    materials = Arrays.stream(weights).mapToObj(Material::new).toList();

    work = Workload.builder(ids).coordinates(3, xyz).neighbours(offsets, neighbourIds).build();
    balancer = Balancer.builder(comm).method(Method.RCB).build();
    partition = balancer.partition(work);
    parts = partition.parts();

    TimerRegistry timers = TimerRegistry.create(comm);
    timers.timer("solve").time(comm::barrier);
    report = timers.report();
  }

  protected double[] measureCosts(long[] objects) {
    return Arrays.stream(objects).mapToDouble(id -> 1 + id % 3).toArray();
  }

  protected void draw(int step, Mesh elements, int[] elementParts) {
    out.println("step " + step + " has " + elementParts.length + " elements");
  }
}
