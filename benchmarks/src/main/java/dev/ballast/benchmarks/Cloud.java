package dev.ballast.benchmarks;

import dev.ballast.loadbalance.Workload;
import dev.ballast.transport.Communicator;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Seeded random points in a cube, with every rank's spread over all of it. */
final class Cloud {
  private Cloud() {}

  /** Returns a rank's points. Ids are dealt out in turn, so no rank has a range of its own. */
  static Workload of(Communicator comm, int pointsEach) {
    long[] ids = LongStream.range(0, pointsEach).map(i -> i * comm.size() + comm.rank()).toArray();
    double[] coordinates = new SplittableRandom(comm.rank()).doubles(3L * pointsEach).toArray();
    return Workload.builder(ids).coordinates(3, coordinates).build();
  }
}
