package dev.ballast.transport.memory;

import dev.ballast.transport.ElementType;
import dev.ballast.transport.Internal;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A direct buffer as elements of any type. Each view is made once, so a message makes no garbage.
 */
@Internal
public final class TypedViews {
  private static final int TYPES = ElementType.values().length;

  private final ByteBuffer memory;
  private final @Nullable View[] views = new View[TYPES];

  /** Takes memory in native byte order. */
  public TypedViews(ByteBuffer memory) {
    this.memory = memory;
  }

  @SuppressWarnings("EnumOrdinal") // An index, and cheaper than an EnumMap for every message.
  public View as(ElementType type) {
    View view = views[type.ordinal()];
    if (view == null) {
      view = View.ofBuffer(memory, type);
      views[type.ordinal()] = view;
    }
    return view;
  }
}
