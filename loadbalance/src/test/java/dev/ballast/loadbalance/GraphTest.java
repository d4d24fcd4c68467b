package dev.ballast.loadbalance;

class GraphTest extends WeightedContract {
  GraphTest() {
    super(Method.GRAPH);
  }

  /** The tolerance, unless an object is too heavy for the slack: then one such object more. */
  @Override
  double mostWeight(double target, double heaviest, Options options) {
    double limit = target * options.tolerance();
    return (heaviest <= limit - target ? limit : limit + heaviest) * (1 + 1e-9);
  }
}
