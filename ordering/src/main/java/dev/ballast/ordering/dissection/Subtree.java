package dev.ballast.ordering.dissection;

import dev.ballast.transport.Internal;

/**
 * A run of positions that nested dissection fills with one piece of the graph: its two sides, and
 * then its separator.
 *
 * @param separator the first position of the piece's own block, which is {@code first} unless it
 *     has been split
 * @param depth the number of pieces that it lies within
 */
@Internal
public record Subtree(long first, long separator, long end, int depth) {
  static Subtree unsplit(long first, long weight, int depth) {
    return new Subtree(first, first, first + weight, depth);
  }

  public long weight() {
    return end - first;
  }

  /** Returns the same piece, once sides of so much weight together have been split off. */
  Subtree split(long sides) {
    return new Subtree(first, first + sides, end, depth);
  }

  public boolean isSplit() {
    return separator > first;
  }

  /** Returns the rank for this piece's own block, such that all get about as many positions. */
  public int rank(int ranks, long total) {
    return (int) Math.min(ranks - 1, (double) (separator + end) / 2 / (double) total * ranks);
  }
}
