package dev.ballast.plan;

import dev.ballast.plan.ids.Homes;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.engine.CollectiveCall;
import dev.ballast.transport.engine.Group;
import java.util.Arrays;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Tells any rank who owns a 64-bit global id, and the id's local index, part and payload there.
 *
 * <pre>{@code
 * Directory directory = Directory.create(comm);
 * directory.update(myIds);
 * int[] owners = directory.find(wantedIds).owners();
 * }</pre>
 *
 * <p>Each id's entry is kept on a <em>home</em> rank, chosen by a hash, so no rank holds more than
 * its share. A bad argument on one rank throws on all, and leaves the directory as it was. No call
 * keeps or changes the caller's arrays. A directory belongs to its rank's thread, and needs no
 * closing.
 */
public final class Directory {
  private static final String KIND = "directory";

  /** The owner, local index and part of an id that is not there, and the part of one given none. */
  public static final int ABSENT = DirectoryShard.ABSENT;

  private final Group group;
  private final int payloadBytes;
  private final @Nullable LongToIntFunction homes;
  private final PlanOptions options;
  private final String name;
  private final DirectoryShard shard;

  private Directory(Builder given) {
    group = given.group;
    payloadBytes = given.payloadBytes;
    homes = given.homes;
    options = given.options.onBehalfOf(KIND);
    name = group.newName(KIND);
    shard = new DirectoryShard(payloadBytes);
  }

  /** Collective: returns an empty directory without payloads. */
  public static Directory create(Communicator comm) {
    return builder(comm).build();
  }

  /** Starts from the defaults: no payloads, and homes by a hash. */
  public static Builder builder(Communicator comm) {
    return new Builder(Group.of(comm));
  }

  /**
   * Collective: makes this rank the owner of these ids, each with its position as its local index.
   * Parts and payloads stay as they were.
   *
   * @throws IllegalArgumentException on every rank, naming the id, if one is given twice
   */
  public void update(long[] ids) {
    update(ids, null, null, null);
  }

  /**
   * Collective: as {@link #update(long[])}, with more to record. Ranks that have ids must leave out
   * the same things.
   *
   * @param localIndices one for each id, or null for its position
   * @param parts one for each id, or null to keep them
   * @param payloads the ids' payloads one after another, or null to keep them; a new id's is zeros
   */
  public void update(
      long[] ids,
      int @Nullable [] localIndices,
      int @Nullable [] parts,
      byte @Nullable [] payloads) {
    try (CollectiveCall call = begin("Directory.update");
        CommPlan plan = toHomes(ids)) {
      int[] indices = group.agree(() -> checkedIndices(ids.length, localIndices, parts, payloads));
      boolean withParts = isGiven("parts", parts != null, ids.length);
      boolean withPayloads = payloadBytes > 0 && isGiven("payloads", payloads != null, ids.length);
      Claims claims = group.agree(() -> new Claims(plan, withParts, withPayloads));
      deliver(plan, ids, claims.ids);
      plan.doForward(indices, 1, claims.localIndices);
      if (withParts) {
        plan.doForward(parts == null ? new int[0] : parts, 1, claims.parts);
      }
      if (withPayloads) {
        plan.doForward(payloads == null ? new byte[0] : payloads, payloadBytes, claims.payloads);
      }
      claims.record(admit(plan, claims));
    }
  }

  /** What arrives at a home in one update. What the update leaves out is empty. */
  private final class Claims {
    final int[] owners;
    final long[] ids;
    final int[] localIndices;
    final int[] parts;
    final byte[] payloads;

    Claims(CommPlan plan, boolean withParts, boolean withPayloads) {
      owners = plan.sources();
      ids = new long[owners.length];
      localIndices = new int[owners.length];
      parts = new int[withParts ? owners.length : 0];
      payloads = newPayloads(withPayloads ? owners.length : 0);
    }

    void record(int[] slots) {
      shard.write(DirectoryShard.OWNER, slots, owners);
      shard.write(DirectoryShard.LOCAL_INDEX, slots, localIndices);
      if (parts.length > 0) {
        shard.write(DirectoryShard.PART, slots, parts);
      }
      if (payloads.length > 0) {
        shard.writePayloads(slots, payloads);
      }
    }
  }

  private int[] checkedIndices(
      int count,
      int @Nullable [] localIndices,
      int @Nullable [] parts,
      byte @Nullable [] payloads) {
    if (parts != null) {
      Arguments.oneForEach("parts", parts.length, count);
    }
    if (payloads != null && payloads.length != (long) count * payloadBytes) {
      throw new IllegalArgumentException(
          "payloads has %d bytes for %d ids of %d each"
              .formatted(payloads.length, count, payloadBytes));
    }
    if (localIndices == null) {
      int[] positions = new int[count];
      Arrays.setAll(positions, i -> i);
      return positions;
    }
    Arguments.oneForEach("localIndices", localIndices.length, count);
    return localIndices;
  }

  /** Collective: tells whether the ranks that have ids give an optional argument. */
  private boolean isGiven(String argument, boolean givenHere, int count) {
    long[] givenSomewhere = {givenHere && count > 0 ? 1 : 0};
    group.allReduceInSetUp(givenSomewhere, Reduction.MAX);
    group.check(
        () -> {
          if (givenSomewhere[0] == 1 && !givenHere && count > 0) {
            throw new IllegalArgumentException(argument + " is null, but another rank gives them");
          }
        });
    return givenSomewhere[0] == 1;
  }

  /** Collective: returns the claims' slots, unless an id is claimed twice anywhere. */
  private int[] admit(CommPlan plan, Claims claims) {
    try {
      int[] slots = group.agree(() -> shard.admit(claims.ids));
      Homes.refuseRepeats(
          group,
          claims.ids,
          plan::sources,
          group.agree(() -> shard.leastRepeat(claims.ids, slots)));
      return slots;
    } catch (RuntimeException | OutOfMemoryError refused) {
      shard.dropOwnerless(claims.ids);
      throw refused;
    }
  }

  /** Collective: looks up ids, which may repeat. Unknown ones are reported {@link #ABSENT}. */
  public Entries find(long[] ids) {
    try (CollectiveCall call = begin("Directory.find");
        CommPlan plan = toHomes(ids)) {
      long[] asked = gather(plan, ids);
      int[] slots = group.agree(() -> shard.find(asked));
      Entries found = group.agree(() -> new Entries(ids.length, newPayloads(ids.length)));
      plan.doReverse(group.agree(() -> shard.read(DirectoryShard.OWNER, slots)), 1, found.owners);
      plan.doReverse(
          group.agree(() -> shard.read(DirectoryShard.LOCAL_INDEX, slots)), 1, found.localIndices);
      plan.doReverse(group.agree(() -> shard.read(DirectoryShard.PART, slots)), 1, found.parts);
      if (payloadBytes > 0) {
        byte[] payloads = group.agree(() -> newPayloads(slots.length));
        shard.readPayloads(slots, payloads);
        plan.doReverse(payloads, payloadBytes, found.payloads);
      }
      return found;
    }
  }

  /** Collective: forgets ids, whoever owns them. Unknown ones are passed over. */
  public void remove(long[] ids) {
    try (CollectiveCall call = begin("Directory.remove");
        CommPlan plan = toHomes(ids)) {
      long[] arrived = gather(plan, ids);
      group.check(() -> shard.remove(arrived));
    }
  }

  /** Local: returns the number of entries whose home is this rank. */
  public int localSize() {
    return shard.size();
  }

  private long[] gather(CommPlan plan, long[] ids) {
    long[] arrived = group.agree(() -> new long[plan.receiveCount()]);
    deliver(plan, ids, arrived);
    return arrived;
  }

  /** Collective. Ranks that disagree on an id's home would lose it, or both own it, in silence. */
  private void deliver(CommPlan plan, long[] ids, long[] arrived) {
    plan.doForward(ids, 1, arrived);
    LongToIntFunction chosen = homes;
    if (chosen != null) {
      group.check(() -> requireAtHome(arrived, chosen));
    }
  }

  private void requireAtHome(long[] arrived, LongToIntFunction chosen) {
    for (long id : arrived) {
      int home = chosen.applyAsInt(id);
      if (home != group.rank()) {
        throw new IllegalArgumentException(
            "the home of id %d is %d here, but %d on another rank"
                .formatted(id, home, group.rank()));
      }
    }
  }

  private byte[] newPayloads(int count) {
    if ((long) count * payloadBytes > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          count + " payloads of " + payloadBytes + " bytes do not fit one array");
    }
    return new byte[count * payloadBytes];
  }

  private CollectiveCall begin(String method) {
    return group.begin(method, "directories", name);
  }

  private CommPlan toHomes(long[] ids) {
    int[] destinations = group.agree(() -> homesOf(Arguments.notNull("ids", ids)));
    return CommPlan.create(group, destinations, options);
  }

  private int[] homesOf(long[] ids) {
    LongToIntFunction chosen = homes;
    if (chosen == null) {
      return Homes.of(ids, group.size());
    }
    int[] ranks = new int[ids.length];
    Arrays.setAll(ranks, i -> requireRank(ids[i], chosen.applyAsInt(ids[i])));
    return ranks;
  }

  private int requireRank(long id, int home) {
    return home >= 0 && home < group.size()
        ? home
        : group.requireRank("the home of id " + id, home);
  }

  /** The answer to one {@link #find}, in the order of its ids. The arrays are the caller's. */
  public static final class Entries {
    private final int[] owners;
    private final int[] localIndices;
    private final int[] parts;
    private final byte[] payloads;

    private Entries(int count, byte[] payloads) {
      owners = new int[count];
      localIndices = new int[count];
      parts = new int[count];
      this.payloads = payloads;
    }

    /** Returns each id's owner, or {@link #ABSENT}. */
    public int[] owners() {
      return owners;
    }

    /** Returns each id's index on its owner, or {@link #ABSENT}. */
    public int[] localIndices() {
      return localIndices;
    }

    /** Returns each id's part, or {@link #ABSENT}. */
    public int[] parts() {
      return parts;
    }

    /** Returns the payloads one after another, with zeros for an absent id. */
    public byte[] payloads() {
      return payloads;
    }
  }

  /** Collects the settings of a {@link Directory}, which must be the same on every rank. */
  public static final class Builder {
    private final Group group;
    private int payloadBytes;
    private @Nullable LongToIntFunction homes;
    private PlanOptions options = PlanOptions.defaults();

    private Builder(Group group) {
      this.group = group;
    }

    /** Sets the size of every entry's payload. */
    public Builder payloadBytes(int bytes) {
      payloadBytes = bytes;
      return this;
    }

    /** Replaces the hash with a function from an id to its home rank, the same on every rank. */
    public Builder homes(LongToIntFunction homes) {
      this.homes = homes;
      return this;
    }

    /** Sets the options of its exchanges. */
    public Builder options(PlanOptions options) {
      this.options = options;
      return this;
    }

    /** Collective: returns an empty directory. */
    public Directory build() {
      try (CollectiveCall call = group.begin("Directory.Builder.build")) {
        group.requireSameCall();
        checkSettings();
        return new Directory(this);
      }
    }

    private void checkSettings() {
      long[] greatest = {payloadBytes, homes == null ? 0 : 1};
      group.allReduceInSetUp(greatest, Reduction.MAX);
      group.check(
          () -> {
            Arguments.notNull("options", options).check(group, KIND);
            if (Arguments.notNegative("payloadBytes", payloadBytes) != greatest[0]) {
              throw new IllegalArgumentException(
                  "payloadBytes is " + payloadBytes + ", but " + greatest[0] + " on another rank");
            }
            if (homes == null && greatest[1] == 1) {
              throw new IllegalArgumentException("homes is not set, but another rank sets it");
            }
          });
    }
  }
}
