package dev.skep.functions.text;

import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;

/// Holds text to the length of CHAR and VARCHAR, which counts code points.
public final class TextLengths {
  private TextLengths() {}

  /// Cuts what is too long for `type`, and for CHAR also trailing spaces. Copies no bytes.
  public static BytesVector limit(BytesVector text, DataType type) {

    byte[] data = text.data();
    int[] starts = text.starts();
    int[] lengths = new int[text.size()];
    for (int row = 0; row < lengths.length; row++) {
      lengths[row] = keptBytes(data, starts[row], text.lengths()[row], type);
    }
    return new BytesVector(text.size(), data, starts, lengths, text.nulls());
  }

  /// How much of one value [#limit] keeps.
  public static int keptBytes(byte[] data, int start, int length, DataType type) {
    int kept = prefixBytes(data, start, length, lengthOf(type));
    while (type instanceof CharType && kept > 0 && data[start + kept - 1] == ' ') {
      kept--;
    }
    return kept;
  }

  /// The most code points that a value of a text type has.
  public static int lengthOf(DataType type) {
    if (type instanceof CharType(int length)) {
      return length;
    }
    return type instanceof VarcharType(int length) ? length : Integer.MAX_VALUE;
  }

  /// Adds text and the spaces that bring it to `length` code points.
  public static void writePadded(Bytes text, int length, BytesBuilder out) {
    out.write(text);
    int missing = length;
    for (int i = 0; i < text.length(); i++) {
      missing -= beginsCodePoint(text.at(i)) ? 1 : 0;
    }
    for (; missing > 0; missing--) {
      out.write(' ');
    }
  }

  private static int prefixBytes(byte[] data, int start, int length, int codePoints) {
    if (length > codePoints) {
      int seen = 0;
      for (int i = 0; i < length; i++) {
        if (beginsCodePoint(data[start + i]) && seen++ == codePoints) {
          return i;
        }
      }
    }
    return length;
  }

  private static boolean beginsCodePoint(byte unit) {
    return (unit & 0xC0) != 0x80;
  }
}
