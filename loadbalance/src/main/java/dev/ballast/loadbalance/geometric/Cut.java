package dev.ballast.loadbalance.geometric;

/**
 * A prefix of a cell's points in the order (key, id), the same on every rank: all that come before
 * one point, the pivot, and perhaps the pivot too.
 *
 * @param count the number of points in the prefix
 * @param weight their weight
 */
record Cut(long pivotKey, long pivotId, boolean takesPivot, long count, long weight) {
  /** Returns whether the prefix holds the point that has the pivot's key and this id. */
  boolean takesTie(long id) {
    return id == pivotId ? takesPivot : id < pivotId;
  }
}
