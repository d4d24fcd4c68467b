package dev.ballast.examples;

import dev.ballast.loadbalance.Balancer;
import dev.ballast.loadbalance.Cuts;
import dev.ballast.loadbalance.Workload;
import dev.ballast.plan.CommPlan;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Ranks;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * Particles drift through a periodic square and count their neighbours. The balancer's {@link Cuts}
 * say, without communication, who owns a particle now (a point query) and who else must see it (a
 * box query). Each rank has one part, so parts are ranks.
 */
public final class PeriodicParticles {
  private static final int PARTICLES = 1000;
  private static final int STEPS = 8;

  /** The square's side. Positions and speeds are whole numbers, which doubles hold exactly. */
  private static final int SIDE = 1000;

  /** Particles this close are neighbours. */
  private static final double REACH = 40;

  /** Some particles, with x and y interleaved. Positions are never wrapped: the queries do that. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Particles(long[] ids, double[] positions, double[] velocities) {
    /**
     * Each id draws its own lots. They crowd towards a corner, so that the parts differ in size.
     */
    static Particles of(Share share) {
      long[] ids = LongStream.range(share.first(), share.first() + share.count()).toArray();
      Particles made = new Particles(ids, new double[2 * ids.length], new double[2 * ids.length]);
      for (int particle = 0; particle < ids.length; particle++) {
        SplittableRandom random = new SplittableRandom(ids[particle]);
        for (int at = 2 * particle; at < 2 * particle + 2; at++) {
          made.positions[at] = Math.min(random.nextInt(SIDE), random.nextInt(SIDE));
          made.velocities[at] = random.nextInt(-30, 31);
        }
      }
      return made;
    }

    void drift() {
      Arrays.setAll(positions, at -> positions[at] + velocities[at]);
    }
  }

  private PeriodicParticles() {}

  /** Takes no arguments. */
  public static void main(String[] launcherArgs) {
    Ranks.launch(launcherArgs, (comm, args) -> run(comm));
  }

  private static void run(Communicator comm) {
    Particles mine = Particles.of(Share.of(PARTICLES, comm));
    Workload work = Workload.builder(mine.ids()).coordinates(2, mine.positions()).build();
    Balancer balancer = Balancer.builder(comm).build();
    Cuts cuts = balancer.partition(work).cuts().periodic(new double[2], new double[] {SIDE, SIDE});

    Particles all = Particles.of(new Share(0, PARTICLES));
    Checksum checksum = new Checksum();
    for (int step = 0; step < STEPS; step++) {
      mine.drift();
      mine = send(comm, mine, cuts.partsAt(mine.positions()));
      double[] nearby = nearby(comm, mine, cuts);

      all.drift();
      for (int particle = 0; particle < mine.ids().length; particle++) {
        long id = mine.ids()[particle];
        checksum.verifyAndAdd(
            id, neighbours(mine, particle, nearby), neighbours(all, (int) id, all.positions()));
      }
    }
    checksum.print(comm);
  }

  /** Collective: returns the particles that this rank owns now. */
  private static Particles send(Communicator comm, Particles mine, int[] owners) {
    try (CommPlan plan = CommPlan.create(comm, owners)) {
      int count = plan.receiveCount();
      Particles arrived =
          new Particles(new long[count], new double[2 * count], new double[2 * count]);
      plan.doForward(mine.ids(), 1, arrived.ids());
      plan.doForward(mine.positions(), 2, arrived.positions());
      plan.doForward(mine.velocities(), 2, arrived.velocities());
      return arrived;
    }
  }

  /** Collective: returns the positions within reach of this rank's part, its own among them. */
  private static double[] nearby(Communicator comm, Particles mine, Cuts cuts) {
    IntArrayList destinations = new IntArrayList();
    DoubleArrayList copies = new DoubleArrayList();
    for (int at = 0; at < mine.positions().length; at += 2) {
      double x = mine.positions()[at];
      double y = mine.positions()[at + 1];
      double[] low = {x - REACH, y - REACH};
      double[] high = {x + REACH, y + REACH};
      for (int part : cuts.partsMeeting(low, high)) {
        destinations.add(part);
        copies.add(x);
        copies.add(y);
      }
    }
    try (CommPlan plan = CommPlan.create(comm, destinations.toIntArray())) {
      double[] nearby = new double[2 * plan.receiveCount()];
      plan.doForward(copies.toDoubleArray(), 2, nearby);
      return nearby;
    }
  }

  /** Counts the positions whose nearest image is within reach of a particle, less its own. */
  private static int neighbours(Particles particles, int particle, double[] positions) {
    int count = 0;
    for (int at = 0; at < positions.length; at += 2) {
      double dx = nearestImage(positions[at] - particles.positions()[2 * particle]);
      double dy = nearestImage(positions[at + 1] - particles.positions()[2 * particle + 1]);
      count += dx * dx + dy * dy <= REACH * REACH ? 1 : 0;
    }
    return count - 1;
  }

  private static double nearestImage(double offset) {
    return offset - SIDE * Math.rint(offset / SIDE);
  }
}
