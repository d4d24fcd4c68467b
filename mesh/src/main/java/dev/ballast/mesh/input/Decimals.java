package dev.ballast.mesh.input;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.ballast.transport.Internal;

/**
 * Reads decimal numbers as people write them, correctly rounded. Java's own forms, such as 1f or
 * 0x1p3, are none.
 */
@Internal
public final class Decimals {
  private Decimals() {}

  /** Returns NaN for anything but a decimal number. */
  public static double parse(char[] text, int length) {
    for (int at = 0; at < length; at++) {
      char c = text[at];
      if ((c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E') {
        return Double.NaN;
      }
    }
    if (length == 0) {
      return Double.NaN;
    }
    try {
      return NumberInput.parseDouble(text, 0, length, /* useFastParser= */ true);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
