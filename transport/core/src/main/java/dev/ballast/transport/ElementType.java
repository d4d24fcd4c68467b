package dev.ballast.transport;

/** What a {@link Region} holds: one of Java's primitive types. */
public enum ElementType {
  BOOLEAN(1),
  BYTE(1),
  CHAR(2),
  SHORT(2),
  INT(4),
  FLOAT(4),
  LONG(8),
  DOUBLE(8);

  private final int bytes;

  ElementType(int bytes) {
    this.bytes = bytes;
  }

  /** Returns the size of one element. */
  public int bytes() {
    return bytes;
  }
}
