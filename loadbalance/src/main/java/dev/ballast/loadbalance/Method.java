package dev.ballast.loadbalance;

/** How a {@link Balancer} divides the objects. */
public enum Method {
  /**
   * Recursive coordinate bisection: cuts across the longest side of the objects' bounding box, then
   * does the same to each side. It needs coordinates. For n objects a rank and k parts it takes
   * O((n + k) log k) time.
   */
  RCB
}
