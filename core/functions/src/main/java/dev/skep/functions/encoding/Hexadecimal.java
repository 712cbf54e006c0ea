package dev.skep.functions.encoding;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import java.util.HexFormat;

/// Bytes and numbers as hexadecimal digits, and back.
final class Hexadecimal {
  private static final byte[] UPPER = Bytes.of("0123456789ABCDEF").toArray();
  private static final byte[] LOWER = Bytes.of("0123456789abcdef").toArray();

  private Hexadecimal() {}

  static void appendUpper(Bytes value, BytesBuilder out) {
    append(value, UPPER, out);
  }

  static void appendLower(Bytes value, BytesBuilder out) {
    append(value, LOWER, out);
  }

  /// A negative number is written as its 64-bit two's complement.
  static void appendNumber(long number, BytesBuilder out) {
    for (int shift = (63 - Long.numberOfLeadingZeros(number | 1)) & ~3; shift >= 0; shift -= 4) {
      out.write(UPPER[(int) (number >>> shift) & 0xF]);
    }
    out.endValue();
  }

  /// An odd number of digits is read as if a zero came first; anything but digits gives NULL.
  static void appendDecoded(Bytes digits, BytesBuilder out) {
    int unit = 0;
    for (int i = 0; i < digits.length(); i++) {
      if (!HexFormat.isHexDigit(digits.at(i))) {
        out.appendNull();
        return;
      }
      unit = unit << 4 | HexFormat.fromHexDigit(digits.at(i));
      if ((digits.length() - i) % 2 == 1) {
        out.write(unit);
      }
    }
    out.endValue();
  }

  private static void append(Bytes value, byte[] digits, BytesBuilder out) {
    byte[] target = out.reserve(2L * value.length());
    int position = out.position();
    for (int i = 0; i < value.length(); i++) {
      int unit = value.at(i);
      target[position++] = digits[(unit >> 4) & 0xF];
      target[position++] = digits[unit & 0xF];
    }
    out.moveTo(position);
    out.endValue();
  }
}
