package dev.skep.functions.encoding;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import java.util.Base64;
import java.util.stream.IntStream;

/// Base64, read as forgivingly as Hive reads it.
final class Base64Text {
  private static final String ALPHABET =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  private static final int[] VALUES =
      IntStream.range(0, 256)
          .map(unit -> ALPHABET.indexOf(unit == '-' ? '+' : unit == '_' ? '/' : unit))
          .toArray();

  private Base64Text() {}

  static void appendEncoded(Bytes value, BytesBuilder out) {
    out.append(Base64.getEncoder().encode(value.toArray()));
  }

  /// Takes the standard and the URL-safe alphabet, skips all else, and stops at padding.
  static void appendDecoded(Bytes text, BytesBuilder out) {
    byte[] target = out.reserve(text.length());
    int position = out.position();
    int bits = 0;
    int count = 0;
    for (int i = 0; i < text.length() && text.at(i) != '='; i++) {
      int value = VALUES[text.at(i) & 0xFF];
      if (value >= 0) {
        bits = bits << 6 | value;
        count += 6;
        if (count >= Byte.SIZE) {
          count -= Byte.SIZE;
          target[position++] = (byte) (bits >> count);
        }
      }
    }
    out.moveTo(position);
    out.endValue();
  }
}
