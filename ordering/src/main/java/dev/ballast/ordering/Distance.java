package dev.ballast.ordering;

import dev.ballast.loadbalance.Workload;

/** Which objects must not share a colour. Later releases may add constants. */
public enum Distance {
  /**
   * {@linkplain Workload.Builder#neighbours Neighbours}. Objects of one colour can then be updated
   * at the same time.
   */
  ONE,
  /** Neighbours, and objects that share a neighbour. */
  TWO,
  /**
   * Objects that share a {@linkplain Workload.Builder#nets net}. For a sparse Jacobian, make each
   * column an object, and give the rows of its nonzeros as its nets. One evaluation then yields all
   * the columns of a colour.
   */
  PARTIAL_TWO
}
