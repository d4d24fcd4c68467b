package dev.ballast.examples.front;

import dev.ballast.examples.front.Step.Load;
import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Method;
import dev.ballast.loadbalance.Partition;
import dev.ballast.mesh.Mesh;
import dev.ballast.timers.Timer;
import dev.ballast.timers.TimerOptions;
import dev.ballast.timers.TimerRegistry;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import java.util.Arrays;

/**
 * A front moves down a {@link Channel}, splitting the elements that it reaches and merging them
 * behind it, while dye diffuses. The load follows the front, and so must the parts.
 *
 * <p>All methods but {@link #timers} and {@link #close} are collective. Nothing depends on the
 * clock, so runs repeat, and the dye ends the same to the grain at any rank count.
 */
public final class MovingFront implements AutoCloseable {
  /** The imbalance above which it pays to rebalance. */
  public static final double TOLERANCE = 1.1;

  private static final int SWEEPS = 3;

  private final Communicator comm;
  private final boolean rebalances;
  private final TimerRegistry timers;
  private final Timer step;
  private final Balancer balancer;
  private final Diffusion diffusion;

  private Partition partition;
  private Triangles triangles;
  private Borders borders;
  private int steps;

  /**
   * Deals a mesh of triangles out evenly.
   *
   * @param mesh the whole of it on one rank, and an empty one on the others
   * @param rebalances false to keep these first parts for ever
   */
  public MovingFront(Communicator comm, Mesh mesh, boolean rebalances) {
    this.comm = comm;
    this.rebalances = rebalances;
    timers = TimerRegistry.create(comm);
    step = timers.timer("step", TimerOptions.defaults().withBarrier(true));
    balancer = Balancer.builder(comm).method(Method.RCB).tolerance(TOLERANCE).build();
    Triangles whole = Channel.fill(mesh);
    partition = balancer.partition(whole.workload());
    triangles = whole.migrate(partition);
    borders = new Borders(comm, triangles);
    diffusion = new Diffusion(comm, triangles);
  }

  /** Takes one step, with the front where it is at a time from 0 to 1. */
  public Step advance(double time) {
    step.start();
    timers.timer("adapt").time(() -> adapt(time));
    Load load = balance();
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      sweep();
    }
    step.stop();
    return new Step(++steps, load, comm.rank(), triangles);
  }

  private void adapt(double time) {
    Triangles old = triangles;
    triangles = old.adapt(t -> Channel.elementsWanted(old.centre(t, 0), old.centre(t, 1), time));
  }

  private Load balance() {
    long mine = triangles.masses().length;
    long elements = comm.allReduce(mine, Reduction.SUM);
    double before = (double) comm.allReduce(mine, Reduction.MAX) * comm.size() / (double) elements;
    if (!rebalances || before <= TOLERANCE) {
      return new Load(elements, before, before, 0);
    }
    timers.timer("repartition").time(this::repartition);
    timers.timer("migrate").time(() -> triangles = triangles.migrate(partition));
    borders.close();
    timers.timer("rebuild ghosts").time(() -> borders = new Borders(comm, triangles));
    return new Load(elements, before, partition.imbalance(), partition.movedShare());
  }

  private void repartition() {
    int[] currentParts = new int[triangles.count()];
    Arrays.fill(currentParts, comm.rank());
    partition = balancer.repartition(triangles.workload(), partition, currentParts);
  }

  private void sweep() {
    double[] concentrations = new double[triangles.masses().length];
    timers.timer("dissolve").time(() -> diffusion.dissolve(triangles, concentrations));
    timers.timer("exchange ghosts").time(() -> borders.update(triangles, concentrations));
    timers.timer("diffuse").time(() -> diffusion.flow(triangles, concentrations, borders));
  }

  /** Returns the grains of dye on all ranks. It must never change. */
  public long totalDye() {
    return comm.allReduce(Arrays.stream(triangles.masses()).sum(), Reduction.SUM);
  }

  /** Returns a number that depends on how much dye each element has, and not on its rank. */
  public long checksum() {
    long sum = 0;
    for (int triangle = 0; triangle < triangles.count(); triangle++) {
      for (int element = 0; element < triangles.elementCount(triangle); element++) {
        long id = Step.elementId(triangles, triangle, element);
        sum += id * triangles.masses()[triangles.offsets()[triangle] + element];
      }
    }
    return comm.allReduce(sum, Reduction.SUM);
  }

  /** Returns the seconds that all steps so far have taken. */
  public double seconds() {
    return comm.allReduce(step.seconds(), Reduction.MAX);
  }

  /** Returns the timers of the steps and their phases. */
  public TimerRegistry timers() {
    return timers;
  }

  @Override
  public void close() {
    borders.close();
  }
}
