package dev.ballast.plan;

import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.Group;

/**
 * For each direction of a plan, the block size of the throttled all-to-all that it falls back to,
 * or 0 if it posts everything at once. The same on every rank.
 */
record Throttles(int forward, int reverse) {
  /** Collective: a direction falls back if any rank would pass its limit, 0 standing for none. */
  static Throttles agree(Group group, int limit, Side sending, Side receiving) {
    long bound = limit == 0 ? Integer.MAX_VALUE : limit;
    long[] votes = {
      bound,
      bound - receiving.peersOtherThan(group.rank()),
      bound - sending.peersOtherThan(group.rank())
    };
    group.allReduceInSetUp(votes, Reduction.MIN);
    int block = (int) votes[0];
    return new Throttles(votes[1] < 0 ? block : 0, votes[2] < 0 ? block : 0);
  }

  Throttles swapped() {
    return new Throttles(reverse, forward);
  }
}
