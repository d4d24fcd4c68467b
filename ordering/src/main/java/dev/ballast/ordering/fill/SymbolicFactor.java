package dev.ballast.ordering.fill;

import dev.ballast.loadbalance.graph.DistributedGraph;
import dev.ballast.loadbalance.graph.SparseAllToAll;
import dev.ballast.ordering.dissection.Dissection;
import dev.ballast.ordering.dissection.Subtree;
import dev.ballast.plan.ExactSum;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Counts the Cholesky factor of a dissected graph. Each large block goes to one rank: all the
 * leaves at once, and then the separators, from the deepest to the root. It takes nearly linear
 * time in the edges.
 */
@Internal
public final class SymbolicFactor {
  /** The pieces whose blocks are not empty, in order, and where those start. */
  private final List<Subtree> pieces;

  private final long[] starts;

  private final @Nullable Block[] blocks;
  private final ExactSum operations = new ExactSum();
  private long nonzeros;

  /**
   * What a factor costs, as METIS counts it.
   *
   * @param nonzeros below the diagonal
   * @param operations the sum of c (c - 1) over the columns, where c is a column's nonzeros
   */
  public record Cost(long nonzeros, double operations) {}

  private SymbolicFactor(List<Subtree> large) {
    pieces =
        large.stream()
            .filter(piece -> piece.separator() < piece.end())
            .sorted(Comparator.comparingLong(Subtree::separator))
            .toList();
    starts = pieces.stream().mapToLong(Subtree::separator).toArray();
    blocks = new Block[starts.length];
  }

  /** Collective. */
  public static Cost cost(DistributedGraph graph, Dissection order) {
    Group group = graph.group();
    long total = graph.halo().ownership().total();
    SymbolicFactor factor = new SymbolicFactor(order.large());
    int[] ranks =
        factor.pieces.stream().mapToInt(piece -> piece.rank(group.size(), total)).toArray();
    long[] positions = graph.halo().extend(order.positions());
    long[] entries = group.agree(() -> belowDiagonal(graph, positions));
    for (int depth = factor.pieces.stream().mapToInt(Subtree::depth).max().orElse(0);
        depth >= 0;
        depth--) {
      long[] arrived =
          SparseAllToAll.deliver(
              group, entries, Block.WIDTH, column -> ranks[factor.pieceOf(column)]);
      int least = depth;
      entries =
          group.agree(
              () -> factor.eliminate(arrived, piece -> !piece.isSplit() || piece.depth() >= least));
    }
    return new Cost(
        group.allReduce(factor.nonzeros, Reduction.SUM), factor.operations.total(group));
  }

  private static long[] belowDiagonal(DistributedGraph graph, long[] positions) {
    LongArrayList entries = new LongArrayList(graph.offsets()[graph.size()]);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      for (int edge = graph.offsets()[vertex]; edge < graph.offsets()[vertex + 1]; edge++) {
        long row = positions[graph.ends()[edge]];
        if (row > positions[vertex]) {
          entries.add(positions[vertex]);
          entries.add(row);
        }
      }
    }
    return entries.toLongArray();
  }

  private int pieceOf(long position) {
    int at = Arrays.binarySearch(starts, position);
    return at < 0 ? -at - 2 : at;
  }

  /**
   * Files the entries, eliminates the blocks that now have all theirs, and returns what those pass
   * on.
   */
  private long[] eliminate(long[] entries, Predicate<Subtree> complete) {
    for (int at = 0; at < entries.length; at += Block.WIDTH) {
      block(pieceOf(entries[at + Block.COLUMN]))
          .add(entries[at + Block.COLUMN], entries[at + Block.ROW]);
    }
    LongArrayList passedOn = new LongArrayList();
    for (int piece = 0; piece < blocks.length; piece++) {
      if (blocks[piece] != null && complete.test(pieces.get(piece))) {
        for (int count : block(piece).eliminate(passedOn)) {
          nonzeros += count;
          operations.add((double) count * (count - 1));
        }
        blocks[piece] = null;
      }
    }
    return passedOn.toLongArray();
  }

  private Block block(int piece) {
    Block block = blocks[piece];
    if (block == null) {
      block = new Block(starts[piece], pieces.get(piece).end());
      blocks[piece] = block;
    }
    return block;
  }
}
