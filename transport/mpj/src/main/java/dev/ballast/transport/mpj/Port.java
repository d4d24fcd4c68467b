package dev.ballast.transport.mpj;

import java.util.concurrent.ThreadLocalRandom;
import mpi.Intracomm;
import mpi.MPI;
import mpjbuf.Buffer;
import mpjdev.Request;
import mpjdev.Status;
import mpjdev.javampjdev.MPJDev;
import xdev.Device;
import xdev.ProcessID;

/**
 * MPJ's device, the members of a communicator, and a context and tag that only they use. MPJ counts
 * its contexts up from 3, and hands some out twice. Ballast's are negative, so they meet none.
 */
final class Port {
  /** Where the address of each new port is told, in the order of the collective calls. */
  private static final long MEETING_PLACE = -1L << Integer.SIZE;

  // By name, since each mode has only its own device on the class path.
  private static final String MULTICORE_DEVICE = "xdev.smpdev.SMPDevice";
  private static final String CLUSTER_DEVICE = "xdev.niodev.NIODevice";

  /** Even compiled, these take more stack than niodev's deepest call. */
  private static final int CALLS_OF_STACK_ROOM = 512;

  private final Device device;
  private final boolean multicore;
  private final ProcessID[] members;
  private final int rank;
  private final int context;
  private final int tag;

  private Port(Device device, ProcessID[] members, int rank, long address) {
    this.device = device;
    multicore = is(device, MULTICORE_DEVICE);
    this.members = members;
    this.rank = rank;
    context = (int) (address >> Integer.SIZE);
    tag = (int) address & Integer.MAX_VALUE;
  }

  /** Collective: opens a port among a communicator's ranks, without using the communicator. */
  static Port open(Intracomm comm) {
    if (!MPI.Initialized()) {
      throw new IllegalStateException("MPJ Express is not running: call MPI.Init first");
    }
    Device device = MPJDev.dev;
    if (device == null || !(is(device, MULTICORE_DEVICE) || is(device, CLUSTER_DEVICE))) {
      throw new IllegalStateException(
          "Ballast needs MPJ Express's multicore mode or its niodev device");
    }
    if (comm == null || comm.mpjdevComm == null) {
      throw new IllegalArgumentException("comm is null, or one that this rank is not a member of");
    }
    ProcessID[] members = comm.mpjdevComm.group.ids;
    Port meeting = new Port(device, members, comm.Rank(), MEETING_PLACE);
    long address = comm.Rank() == 0 ? meeting.announceAddress() : meeting.hearAddress();
    return new Port(device, members, comm.Rank(), address);
  }

  /** With 62 random bits, ports need no register to stay apart. */
  private long announceAddress() {
    long address = ThreadLocalRandom.current().nextLong(Long.MIN_VALUE, MEETING_PLACE);
    Packet packet = new Packet(Packet.OVERHEAD, sendOverhead());
    for (int peer = 1; peer < size(); peer++) {
      send(packet.sealed(Packet.Kind.ADDRESS, rank, address, 0), peer).iwait();
    }
    packet.free();
    return address;
  }

  private long hearAddress() {
    Packet packet = new Packet(Packet.OVERHEAD, receiveOverhead());
    receive(packet.emptied(), members[0]).iwait();
    long address = packet.count();
    packet.free();
    return address;
  }

  int rank() {
    return rank;
  }

  int size() {
    return members.length;
  }

  /** Returns how many of the members draw on this JVM's buffer pool. */
  int ranksInThisJvm() {
    return multicore ? size() : 1;
  }

  boolean isMulticore() {
    return multicore;
  }

  private static boolean is(Device device, String className) {
    return device.getClass().getName().equals(className);
  }

  int sendOverhead() {
    return device.getSendOverhead();
  }

  int receiveOverhead() {
    return device.getRecvOverhead();
  }

  /** Starts a send. The peer gets it even if this rank makes no further call. */
  Request send(Buffer message, int peer) {
    requireStackRoom();
    // An interrupt would close niodev's socket, and leave its lock held for ever.
    boolean interrupted = Thread.interrupted();
    try {
      Request request = device.isend(message, members[peer], tag, context);
      if (multicore) {
        wake(members[peer]);
      }
      return request;
    } finally {
      restore(interrupted);
    }
  }

  /** Starts a receive from any member. */
  Request receive(Buffer message) {
    return receive(message, Device.ANY_SRC);
  }

  private Request receive(Buffer message, ProcessID source) {
    requireStackRoom();
    boolean interrupted = Thread.interrupted();
    try {
      return device.irecv(message, source, tag, context, new Status(MPI.ANY_SOURCE, tag, -1));
    } finally {
      restore(interrupted);
    }
  }

  /**
   * Overflows the stack now, if the device's call would. niodev never frees a lock that it held
   * then, so the peer could not be told of the failure.
   */
  private void requireStackRoom() {
    if (!multicore) {
      descend(CALLS_OF_STACK_ROOM);
    }
  }

  private static void descend(int calls) {
    if (calls > 0) {
      descend(calls - 1);
    }
  }

  /**
   * Sleeps until a receive is complete, or for a time, which MPJ's own wait cannot. niodev notifies
   * the request's monitor. smpdev notifies nothing, but its ranks share their {@code ProcessID}s,
   * so there each sender notifies the receiver's.
   */
  @SuppressWarnings("WaitNotInLoop") // The caller looks again, whatever woke it.
  void await(Request receive, long millis) {
    Object bell = multicore ? members[rank] : receive;
    synchronized (bell) {
      try {
        if (receive.itest() == null) {
          bell.wait(millis);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static void wake(Object bell) {
    synchronized (bell) {
      bell.notifyAll();
    }
  }

  private static void restore(boolean interrupted) {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Tells whether a request is complete, and if so ends it. It must not be asked again. */
  static boolean ended(Request request) {
    if (request.itest() == null) {
      return false;
    }
    request.iwait(); // On smpdev, only this makes the other thread's writes visible.
    return true;
  }
}
