package dev.ballast.plan;

import dev.ballast.transport.engine.Group;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;

/** Moves lists of objects: encodes them, resizes a plan to their bytes, and decodes. */
final class ObjectExchange {
  private ObjectExchange() {}

  static <T> List<T> forward(Group group, CommPlan plan, List<? extends T> items, Codec<T> codec) {
    Encoded encoded = group.agree(() -> Encoded.of(items, codec, plan.given()));
    try (CommPlan sized = plan.resize(encoded.sizes())) {
      Items layout = sized.received();
      byte[] arrived = group.agree(() -> Encoded.roomFor(layout));
      sized.doForward(encoded.bytes(), 1, arrived);
      return group.agree(
          () -> {
            ByteBuffer in = ByteBuffer.wrap(arrived);
            List<T> decoded = new ArrayList<>(layout.count());
            for (int index = 0; index < layout.count(); index++) {
              decoded.add(Encoded.decode(in, codec, layout, index));
            }
            return decoded;
          });
    }
  }

  static <T> void reverse(
      Group group, CommPlan plan, List<? extends T> received, Codec<T> codec, List<T> items) {
    group.check(
        () ->
            Arguments.oneForEach(
                "items", Arguments.notNull("items", items).size(), plan.itemCount()));
    List<T> returned;
    try (CommPlan back = plan.inverse()) {
      returned = forward(group, back, received, codec);
    }
    group.check(
        () -> {
          int[] order = plan.given().byItem().inTravelOrder();
          List<T> merged = new ArrayList<>(items);
          for (int i = 0; i < order.length; i++) {
            merged.set(order[i], returned.get(i));
          }
          ListIterator<T> slots = items.listIterator();
          for (T item : merged) {
            slots.next();
            slots.set(item);
          }
        });
  }
}
