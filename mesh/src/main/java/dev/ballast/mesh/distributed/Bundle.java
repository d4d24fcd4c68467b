package dev.ballast.mesh.distributed;

import dev.ballast.plan.Schedule;
import dev.ballast.plan.columns.ArrayKind;
import dev.ballast.transport.Communicator;
import dev.ballast.transport.Region;
import dev.ballast.transport.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An update of several fields, packed into one message for each neighbouring rank. */
final class Bundle {
  /** What goes to one rank or comes from it: each field's indices, and room for their values. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Message(int[][] indices, double[] buffer) {}

  private final List<MeshField> fields;

  /** Ends each message, so that ranks that list other fields of the same size are found out. */
  private final double signature;

  private final List<Message> outgoing = new ArrayList<>();
  private final List<Message> incoming = new ArrayList<>();
  private final Schedule schedule = Schedule.create();
  private @Nullable ScheduleRequest latest;

  /** The ghosts' lists must have their final lengths. */
  Bundle(Communicator channel, List<MeshField> fields) {
    this.fields = fields;
    signature = fields.toString().hashCode();
    for (int peer :
        fields.stream()
            .flatMapToInt(field -> field.entities().halo.peers())
            .sorted()
            .distinct()
            .toArray()) {
      Message out = message(halo -> halo.sentTo(peer));
      Message in = message(halo -> halo.receivedFrom(peer));
      out.buffer[out.buffer.length - 1] = signature;
      outgoing.add(out);
      incoming.add(in);
      schedule
          .appendSend(channel, peer, Region.of(out.buffer))
          .appendReceive(channel, peer, Region.of(in.buffer));
    }
  }

  private Message message(Function<Halo, int[]> listing) {
    int[][] indices =
        fields.stream().map(field -> listing.apply(field.entities().halo)).toArray(int[][]::new);
    long length = 0;
    for (int at = 0; at < indices.length; at++) {
      for (int index : indices[at]) {
        length += fields.get(at).start(index + 1) - fields.get(at).start(index);
      }
    }
    return new Message(indices, ArrayKind.DOUBLES.allocate(length + 1));
  }

  boolean isIdle() {
    return latest == null || latest.isComplete();
  }

  Request post() {
    outgoing.forEach(message -> copy(message, /* packing= */ true));
    latest = ScheduleRequest.start(schedule, () -> incoming.forEach(this::unpack));
    return latest;
  }

  private void unpack(Message message) {
    if (message.buffer[message.buffer.length - 1] != signature) {
      throw new IllegalStateException(
          "this rank updates "
              + fields
              + ", but a neighbouring rank lists other fields, or another order");
    }
    copy(message, /* packing= */ false);
  }

  private void copy(Message message, boolean packing) {
    int filled = 0;
    for (int at = 0; at < fields.size(); at++) {
      MeshField field = fields.get(at);
      double[] values = field.values();
      for (int index : message.indices[at]) {
        for (int value = field.start(index), end = field.start(index + 1);
            value < end;
            value++, filled++) {
          if (packing) {
            message.buffer[filled] = values[value];
          } else {
            values[value] = message.buffer[filled];
          }
        }
      }
    }
  }
}
