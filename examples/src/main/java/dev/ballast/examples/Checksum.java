package dev.ballast.examples;

import dev.ballast.mesh.distributed.Entities;
import dev.ballast.mesh.distributed.FixedField;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Reduction;
import it.unimi.dsi.fastutil.HashCommon;
import java.math.BigDecimal;
import java.util.HexFormat;

/**
 * One rank's share of an example's checked answer. The examples that add to it keep to values that
 * doubles hold exactly, so the order of summing, which changes with the rank count, does not
 * matter.
 */
final class Checksum {
  private double sum;

  /** Throws unless the value at a global place is what the sequential computation gave. */
  static void verify(long place, double value, double sequential) {
    if (value != sequential) {
      throw new IllegalStateException(
          "value " + place + " is " + value + ", but " + sequential + " sequentially");
    }
  }

  /** Adds a value, weighted by its global place so that moving it changes the sum. */
  void add(long place, double value) {
    sum += (1 + Math.floorMod(place, 97)) * value;
  }

  void verifyAndAdd(long place, double value, double sequential) {
    verify(place, value, sequential);
    add(place, value);
  }

  /** Collective: rank 0 prints the total, once every rank has come this far. */
  void print(Communicator comm) {
    double total = comm.allReduce(sum, Reduction.SUM);
    if (comm.rank() == 0) {
      System.out.println("checksum " + new BigDecimal(total).toPlainString());
    }
  }

  /**
   * Collective: rank 0 prints a hash of every bit of some fields of width 1, which no distribution
   * changes.
   */
  static void printBits(Communicator comm, Entities entities, FixedField... fields) {
    long sum = 0;
    for (int index = 0; index < entities.ownedCount(); index++) {
      long hash = entities.ids()[index];
      for (FixedField field : fields) {
        hash = HashCommon.murmurHash3(hash) + Double.doubleToLongBits(field.values()[index]);
      }
      sum += HashCommon.murmurHash3(hash);
    }
    long total = comm.allReduce(sum, Reduction.SUM);
    if (comm.rank() == 0) {
      System.out.println("checksum " + HexFormat.of().toHexDigits(total));
    }
  }
}
