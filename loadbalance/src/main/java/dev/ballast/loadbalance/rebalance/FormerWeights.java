package dev.ballast.loadbalance.rebalance;

import dev.ballast.loadbalance.input.Targets;
import dev.ballast.loadbalance.input.Units;
import dev.ballast.transport.Internal;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;

/**
 * Weights under which given parts are balanced exactly. A geometric method's directions do not
 * depend on weights, so with these it finds again the cuts that it once made the parts by.
 */
@Internal
public final class FormerWeights {
  private static final long TOTAL = 1L << 61;

  private FormerWeights() {}

  /** Collective: returns the units so weighted. One whose part is outside the targets weighs 0. */
  public static Units of(Units units, int[] parts, Targets targets) {
    Group group = Group.of(units.comm());
    long[] each = group.agree(() -> new long[targets.parts()]);
    Arrays.stream(parts)
        .filter(part -> part >= 0 && part < each.length)
        .forEach(part -> each[part]++);
    group.allReduce(Region.of(each), Reduction.SUM);
    Arrays.setAll(
        each,
        part ->
            Targets.portion(TOTAL, targets.shareOfPart(part), targets.allShares())
                / Math.max(1, each[part]));
    return units.weighing(
        group.agree(
            () ->
                Arrays.stream(parts)
                    .mapToLong(part -> part >= 0 && part < each.length ? each[part] : 0)
                    .toArray()));
  }
}
