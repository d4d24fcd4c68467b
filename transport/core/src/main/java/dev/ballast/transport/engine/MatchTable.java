package dev.ballast.transport.engine;

import dev.ballast.transport.Internal;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Transfers that wait for their other side: a hash table chained through the transfers themselves,
 * so it makes no garbage. Among equal keys the oldest matches first. Not thread-safe.
 */
@Internal
public class MatchTable {
  /** Usually one transfer waits. It is kept here, so the buckets' cache line is not touched. */
  private @Nullable Transfer oldest;

  private int hashed;
  private @Nullable Transfer[] buckets = new Transfer[8];

  /** Makes an empty table. */
  public MatchTable() {}

  /** Removes and returns the other side of a transfer, if it is here. */
  public final @Nullable Transfer removePartner(Transfer transfer) {
    Transfer first = oldest;
    if (first != null && partners(first, transfer)) {
      oldest = null;
      return first;
    }
    if (hashed == 0) {
      return null;
    }
    int bucket = bucket(transfer);
    Transfer previous = null;
    for (Transfer at = buckets[bucket]; at != null; previous = at, at = at.nextInTable) {
      if (partners(at, transfer)) {
        unlink(bucket, previous, at);
        return at;
      }
    }
    return null;
  }

  /** Adds a transfer that has no partner here. */
  public final void add(Transfer transfer) {
    if (oldest == null && hashed == 0) {
      oldest = transfer;
      return;
    }
    if (++hashed > buckets.length) {
      grow();
    }
    append(transfer);
  }

  /** Offers every transfer to a taker, and removes those that it takes. */
  public final void removeIf(Predicate<Transfer> taken) {
    if (oldest != null && taken.test(oldest)) {
      oldest = null;
    }
    for (int bucket = 0; hashed > 0 && bucket < buckets.length; bucket++) {
      Transfer previous = null;
      for (Transfer at = buckets[bucket], next; at != null; at = next) {
        next = at.nextInTable;
        if (taken.test(at)) {
          unlink(bucket, previous, at);
        } else {
          previous = at;
        }
      }
    }
  }

  private void unlink(int bucket, @Nullable Transfer previous, Transfer transfer) {
    if (previous == null) {
      buckets[bucket] = transfer.nextInTable;
    } else {
      previous.nextInTable = transfer.nextInTable;
    }
    transfer.nextInTable = null;
    hashed--;
  }

  private void append(Transfer transfer) {
    int bucket = bucket(transfer);
    Transfer last = buckets[bucket];
    if (last == null) {
      buckets[bucket] = transfer;
      return;
    }
    while (last.nextInTable != null) {
      last = last.nextInTable;
    }
    last.nextInTable = transfer;
  }

  private void grow() {
    @Nullable Transfer[] old = buckets;
    buckets = new Transfer[2 * old.length];
    for (Transfer head : old) {
      for (Transfer at = head, next; at != null; at = next) {
        next = at.nextInTable;
        at.nextInTable = null;
        append(at);
      }
    }
  }

  private int bucket(Transfer transfer) {
    long key = transfer.channel() + ((long) transfer.source() << 20) + transfer.ticket();
    return (int) ((key * 0x9e3779b97f4a7c15L) >>> 32) & (buckets.length - 1);
  }

  private static boolean partners(Transfer a, Transfer b) {
    return a.channel() == b.channel()
        && a.ticket() == b.ticket()
        && a.source() == b.source()
        && a.sending() != b.sending();
  }
}
