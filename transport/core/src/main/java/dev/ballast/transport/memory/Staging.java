package dev.ballast.transport.memory;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.Internal;
import java.util.EnumMap;

/** Memory kept between exchanges: an array for each type, since programs move several fields. */
@Internal
public final class Staging {
  private final EnumMap<ElementType, View> arrays = new EnumMap<>(ElementType.class);
  private long bytes;

  /** Makes one that holds nothing yet. */
  public Staging() {}

  /** Returns a whole array, with whatever its last use left in it. */
  public View atLeast(ElementType type, long length) {
    View array = arrays.get(type);
    if (array == null || array.length() < length) {
      View longer = View.allocate(type, length);
      bytes += longer.bytes() - (array == null ? 0 : array.bytes());
      arrays.put(type, longer);
      return longer;
    }
    return array;
  }

  /** Returns the size of all its arrays. */
  public long bytes() {
    return bytes;
  }
}
