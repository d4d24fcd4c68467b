package dev.ballast.loadbalance.geometric;

import dev.ballast.loadbalance.geometric.Ordering.Axis;

/**
 * One rank's share of the search for one cell's pivot. Each round spreads the candidates over a
 * histogram and keeps those in the bin where the {@link Goal} falls: by key while their keys
 * differ, then by id. The {@link CutFinder} reduces the histograms and bounds between the steps.
 */
final class CutSearch {
  /** The least key, the greatest's complement, and the same for ids: a minimum reduces them all. */
  static final int BOUNDS = 4;

  private final Points points;
  private final Cell cell;
  private final long[] keys;
  private final Goal goal;

  // This rank's candidates: the whole cell at first, when the list holds each point's bin; then
  // those listed from the cell's start.
  private final int[] list;
  private boolean listed;
  private int listEnd;

  // The rest is the same on every rank.
  private Bins bins;
  private boolean byId;
  private long candidates;
  private long candidateWeight;
  private long countBefore;
  private long weightBefore;

  CutSearch(Points points, Cell cell, Goal goal, Axis axis, Bins bins) {
    this.points = points;
    this.cell = cell;
    this.keys = axis.keys;
    this.goal = goal;
    this.list = points.scratch();
    this.bins = bins;
  }

  /** Returns the number of candidates on all ranks, after a round. */
  long candidates() {
    return candidates;
  }

  /** Returns the length of this round's histogram: the counts, then any weights. */
  int histogramLength() {
    return points.weighted() ? 2 * bins.count() : bins.count();
  }

  /** Adds this rank's candidates to the histogram that starts at {@code at}. */
  void tally(long[] histogram, int at) {
    if (listed) {
      for (int i = cell.start(); i < listEnd; i++) {
        add(list[i], histogram, at + binOf(list[i]));
      }
    } else {
      for (int point = cell.start(); point < cell.end(); point++) {
        int bin = bins.of(keys[point]);
        list[point] = bin;
        add(point, histogram, at + bin);
      }
    }
  }

  /** Keeps the candidates in the pivot's bin, given the histogram of all ranks. */
  void narrow(long[] histogram, int at) {
    int chosen = chooseBin(histogram, at);
    listEnd = listed ? keepListed(chosen) : listCell(chosen);
    listed = true;
  }

  /** Writes the {@link #BOUNDS} of this rank's candidates. */
  void bound(long[] bounds, int at) {
    long lowKey = Long.MAX_VALUE;
    long highKey = Long.MIN_VALUE;
    long lowId = Long.MAX_VALUE;
    long highId = Long.MIN_VALUE;
    for (int i = cell.start(); i < listEnd; i++) {
      long key = keys[list[i]];
      long id = points.id(list[i]);
      lowKey = Math.min(lowKey, key);
      highKey = Math.max(highKey, key);
      lowId = Math.min(lowId, id);
      highId = Math.max(highId, id);
    }
    bounds[at] = lowKey;
    bounds[at + 1] = ~highKey;
    bounds[at + 2] = lowId;
    bounds[at + 3] = ~highId;
  }

  /** Sets up another round of at most {@code limit} bins, given the bounds of all ranks. */
  void refine(long[] bounds, int at, int limit) {
    byId = bounds[at] == ~bounds[at + 1];
    int range = byId ? at + 2 : at;
    bins = Bins.byBits(bounds[range], ~bounds[range + 1], limit);
  }

  /** Returns the cut, given the bounds of the only candidate left. */
  Cut finish(long[] bounds, int at) {
    boolean taken = goal.takesPivot(countBefore, weightBefore, candidateWeight);
    return new Cut(
        bounds[at],
        bounds[at + 2],
        taken,
        taken ? countBefore + 1 : countBefore,
        taken ? weightBefore + candidateWeight : weightBefore);
  }

  /** Moves on to the last occupied bin whose start the goal admits, and returns it. */
  private int chooseBin(long[] histogram, int at) {
    int weightsAt = points.weighted() ? at + bins.count() : at;
    int chosen = 0;
    long count = countBefore;
    long weight = weightBefore;
    for (int bin = 0; bin < bins.count() && goal.admits(count, weight); bin++) {
      if (histogram[at + bin] > 0) {
        chosen = bin;
        countBefore = count;
        weightBefore = weight;
        candidates = histogram[at + bin];
        candidateWeight = histogram[weightsAt + bin];
        count += candidates;
        weight += candidateWeight;
      }
    }
    return chosen;
  }

  private int listCell(int chosen) {
    int end = cell.start();
    for (int point = cell.start(); point < cell.end(); point++) {
      if (list[point] == chosen) {
        list[end++] = point;
      }
    }
    return end;
  }

  private int keepListed(int chosen) {
    int end = cell.start();
    for (int i = cell.start(); i < listEnd; i++) {
      if (binOf(list[i]) == chosen) {
        list[end++] = list[i];
      }
    }
    return end;
  }

  private int binOf(int point) {
    return bins.of(byId ? points.id(point) : keys[point]);
  }

  private void add(int point, long[] histogram, int slot) {
    histogram[slot]++;
    if (points.weighted()) {
      histogram[slot + bins.count()] += points.weight(point);
    }
  }
}
