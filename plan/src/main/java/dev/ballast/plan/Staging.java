package dev.ballast.plan;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.memory.View;
import java.util.EnumMap;

/** Memory kept between exchanges: an array for each type, since one plan moves several fields. */
final class Staging {
  private final EnumMap<ElementType, View> arrays = new EnumMap<>(ElementType.class);

  View atLeast(ElementType type, long length) {
    View array = arrays.get(type);
    if (array == null || array.length() < length) {
      array = View.allocate(type, length);
      arrays.put(type, array);
    }
    return array;
  }
}
