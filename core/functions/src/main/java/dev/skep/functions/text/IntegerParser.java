package dev.skep.functions.text;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Bytes;

/// Reads an integer with an optional sign. A fraction is dropped, and a number outside the type's
/// range is refused.
public final class IntegerParser extends LongParser {
  private final long largest;
  private final boolean trims;

  /// @param trims whether space around the number is allowed, as it is in a cast but not in a file
  public IntegerParser(DataType type, boolean trims) {
    this.largest = Long.MAX_VALUE >> (Long.SIZE - bits(type));
    this.trims = trims;
  }

  /// The width of one of the four integer types.
  public static int bits(DataType type) {
    if (type == Primitive.TINYINT) {
      return Byte.SIZE;
    }
    if (type == Primitive.SMALLINT) {
      return Short.SIZE;
    }
    return type == Primitive.INT ? Integer.SIZE : Long.SIZE;
  }

  @Override
  public boolean parse(byte[] data, int start, int end) {
    int length = end - start;
    if (length > 0 && length <= Long.BYTES && start + Long.BYTES <= data.length) {
      long number = Ascii.digitsOf(Bytes.word(data, start), length);
      if (number >= 0) {
        return number <= largest && accept(number);
      }
    }
    if (trims) {
      int first = Ascii.trimStart(data, start, end);
      return parseAny(data, first, Ascii.trimEnd(data, first, end));
    }
    return parseAny(data, start, end);
  }

  private boolean parseAny(byte[] data, int start, int end) {
    if (start == end) {
      return false;
    }
    boolean negative = data[start] == '-';
    int first = negative || data[start] == '+' ? start + 1 : start;
    // Summed below zero, where the range reaches one further.
    long sum = 0;
    int position = first;
    for (; position < end && Ascii.isDigit(data[position]); position++) {
      if (sum < Long.MIN_VALUE / 10) {
        return false;
      }
      sum = sum * 10 - (data[position] - '0');
      if (sum > 0) {
        return false;
      }
    }
    boolean wellFormed =
        position == end
            ? end > first
            : data[position] == '.'
                && end - first > 1
                && Ascii.skipDigits(data, position + 1, end) == end;
    return wellFormed && sum >= (negative ? ~largest : -largest) && accept(negative ? sum : -sum);
  }
}
