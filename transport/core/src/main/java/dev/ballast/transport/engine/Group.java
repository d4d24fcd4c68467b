package dev.ballast.transport.engine;

import dev.ballast.transport.Communicator;
import dev.ballast.transport.ElementType;
import dev.ballast.transport.Reduction;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import dev.ballast.transport.memory.View;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Communicator}, with what Ballast's other modules need of it.
 *
 * <p>Messages are told apart by 64-bit <em>channels</em>. A group derives new ones by hashing its
 * own with a counter, so ranks that make their set-up calls in the same order agree on channels
 * without a word, and channels never run out.
 */
public final class Group implements Communicator {
  private final Endpoint endpoint;

  /** Each member's rank in the job; null where the two numberings are the same. */
  private final int @Nullable [] members;

  private final int rank;
  private final int size;
  private final long seed;
  private long channelsMade;
  private final Tickets messages;
  private final Tickets schedules;
  private final Collectives collectives;

  private Group(Endpoint endpoint, int @Nullable [] members, int rank, long seed) {
    this.endpoint = endpoint;
    this.members = members;
    this.rank = rank;
    this.size = members == null ? endpoint.transport().size() : members.length;
    this.seed = seed;
    messages = new Tickets(newChannel(), size);
    schedules = new Tickets(newChannel(), size);
    collectives = new Collectives(new Steps(this, newChannel()));
  }

  /** Returns the group of all of a job's ranks. */
  public static Group world(Transport transport) {
    return new Group(new Endpoint(transport), null, transport.rank(), 0);
  }

  /** Returns a communicator as the group that it is. */
  public static Group of(@Nullable Communicator comm) {
    if (comm instanceof Group group) {
      return group;
    }
    throw new IllegalArgumentException("comm is " + comm + ", not one that Ballast made");
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  /** Returns a member's rank in the whole job. */
  public int jobRank(int member) {
    return members == null ? member : members[member];
  }

  /** Returns the numbering that all schedules share, since they are built without a word. */
  public Tickets scheduleTickets() {
    return schedules;
  }

  /** Returns an unused channel. Local, but all ranks call it in the same order. */
  public long newChannel() {
    long z = seed + ++channelsMade * 0x9e3779b97f4a7c15L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }

  /** Returns the same ranks on new channels. Local, but all ranks call it in the same order. */
  public Group duplicate() {
    return new Group(endpoint, members, rank, newChannel());
  }

  /**
   * Collective: runs a local step and returns its result, unless it throws or runs out of memory on
   * any rank. Then every rank throws, with the lowest such rank and its message.
   */
  public <T> T agree(Supplier<T> step) {
    return agree(0, step);
  }

  /** As {@link #agree(Supplier)}, and all throw unless they give the same topic. */
  public <T> T agree(long topic, Supplier<T> step) {
    return Agreement.run(this, topic ^ channelsMade, step);
  }

  /** Collective: {@link #agree} for a step without a result. */
  public void check(Runnable step) {
    agree(
        () -> {
          step.run();
          return true;
        });
  }

  /**
   * Collective: tells each of {@code peers} its count, and returns who told this rank what.
   *
   * @see SparseCounts
   */
  public SparseCounts exchangeCounts(int[] peers, int[] counts) {
    return SparseCounts.exchange(collectives.steps(), peers, counts);
  }

  /** Collective: an all-reduce that is part of a set-up call, and matches no user's all-reduce. */
  public void allReduceInSetUp(long[] values, Reduction reduction) {
    collectives.allReduce(Signature.SET_UP.code(), (View) Region.of(values), reduction);
  }

  /** Returns {@code peer} if it is a rank of this group. */
  public int requireRank(String argument, int peer) {
    if (peer < 0 || peer >= size) {
      throw new IllegalArgumentException(
          argument + " is " + peer + ", but the ranks are 0 to " + (size - 1));
    }
    return peer;
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public void send(int peer, Region data) {
    postSend(peer, data).await();
  }

  @Override
  public void receive(int peer, Region data) {
    postReceive(peer, data).await();
  }

  @Override
  public Request postSend(int peer, Region data) {
    View view = View.of(data, "data");
    int destination = jobRank(requireRank("peer", peer));
    Exchange exchange = new Exchange(endpoint);
    exchange.clear();
    exchange
        .addSend(destination, messages.channel(), messages.nextSend(peer), Signature.MESSAGE.code())
        .data()
        .set(view);
    exchange.start();
    return exchange;
  }

  @Override
  public Request postReceive(int peer, Region data) {
    View view = writable(data, "data");
    int source = jobRank(requireRank("peer", peer));
    Exchange exchange = new Exchange(endpoint);
    exchange.clear();
    exchange
        .addReceive(
            source, messages.channel(), messages.nextReceive(peer), Signature.MESSAGE.code())
        .data()
        .set(view);
    exchange.start();
    return exchange;
  }

  @Override
  public void barrier() {
    collectives.barrier();
  }

  @Override
  public void broadcast(int root, Region data) {
    requireRank("root", root);
    collectives.broadcast(root, rank == root ? View.of(data, "data") : writable(data, "data"));
  }

  @Override
  public void allReduce(Region values, Reduction reduction) {
    collectives.allReduce(
        Signature.ALL_REDUCE.code(reduction), writable(values, "values"), reduction);
  }

  @Override
  public void scan(Region values, Reduction reduction) {
    collectives.scan(writable(values, "values"), reduction);
  }

  @Override
  public void allGather(Region mine, Region all) {
    long each = mine.length();
    collectives.allGather(View.of(mine, "mine"), writable(all, "all"), member -> member * each);
  }

  @Override
  public void allGather(Region mine, Region all, int[] counts) {
    long[] starts = starts(counts);
    collectives.allGather(View.of(mine, "mine"), writable(all, "all"), member -> starts[member]);
  }

  @Override
  public byte[] allGather(byte[] mine) {
    return (byte[]) allGatherArray(Region.of(mine));
  }

  @Override
  public int[] allGather(int[] mine) {
    return (int[]) allGatherArray(Region.of(mine));
  }

  @Override
  public long[] allGather(long[] mine) {
    return (long[]) allGatherArray(Region.of(mine));
  }

  @Override
  public double[] allGather(double[] mine) {
    return (double[]) allGatherArray(Region.of(mine));
  }

  private Object allGatherArray(Region mine) {
    int[] counts = new int[size];
    allGather(Region.of(new int[] {(int) mine.length()}), Region.of(counts));
    ElementType type = mine.type();
    View all = View.allocate(type, Arrays.stream(counts).asLongStream().sum());
    allGather(mine, all, counts);
    return all.memory();
  }

  private long[] starts(int[] counts) {
    requireOneForEachRank("counts", counts.length);
    long[] starts = new long[size + 1];
    for (int member = 0; member < size; member++) {
      if (counts[member] < 0) {
        throw new IllegalArgumentException(
            "counts[" + member + "] is " + counts[member] + ", below 0");
      }
      starts[member + 1] = starts[member] + counts[member];
    }
    return starts;
  }

  @Override
  public void allToAll(Region send, Region receive) {
    if (send.length() % size != 0 || send.length() != receive.length()) {
      throw new IllegalArgumentException(
          "send (%s) and receive (%s) must have the same length, a multiple of %d"
              .formatted(send, receive, size));
    }
    long each = send.length() / size;
    Region[] sends = new Region[size];
    Region[] receives = new Region[size];
    Arrays.setAll(sends, peer -> send.slice(peer * each, each));
    Arrays.setAll(receives, peer -> receive.slice(peer * each, each));
    allToAll(sends, receives, endpoint.transport().receiveLimit());
  }

  @Override
  public void allToAll(Region[] sends, Region[] receives, int throttle) {
    requireOneForEachRank("sends", sends.length);
    requireOneForEachRank("receives", receives.length);
    if (throttle < 0) {
      throw new IllegalArgumentException("throttle is " + throttle + ", below 0");
    }
    View[] out = new View[size];
    View[] in = new View[size];
    Arrays.setAll(out, peer -> View.of(sends[peer], "a region of sends"));
    Arrays.setAll(in, peer -> writable(receives[peer], "a region of receives"));
    collectives.allToAll(out, in, throttle);
  }

  @Override
  public Communicator split(int colour, int key) {
    int[] all = new int[2 * size];
    allGather(Region.of(new int[] {colour, key}), Region.of(all));
    int[] chosen =
        IntStream.range(0, size)
            .filter(member -> all[2 * member] == colour)
            .mapToLong(member -> (long) all[2 * member + 1] << 32 | member)
            .sorted()
            .mapToInt(keyAndMember -> (int) keyAndMember)
            .toArray();
    int newRank = 0;
    while (chosen[newRank] != rank) {
      newRank++;
    }
    return new Group(
        endpoint, Arrays.stream(chosen).map(this::jobRank).toArray(), newRank, newChannel());
  }

  private void requireOneForEachRank(String argument, int length) {
    if (length != size) {
      throw new IllegalArgumentException(
          argument + " has " + length + " entries for " + size + " ranks");
    }
  }

  private static View writable(Region region, String argument) {
    return View.of(region, argument).requireWritable(argument);
  }

  @Override
  public String toString() {
    return "rank " + rank + " of " + size;
  }
}
