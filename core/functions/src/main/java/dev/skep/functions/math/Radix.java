package dev.skep.functions.math;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;

/// Reads and writes unsigned 64-bit numbers in bases 2 to 36.
public final class Radix {
  public interface Conversion {
    void apply(Bytes digits, int from, int to, BytesBuilder out);
  }

  private static final byte[] DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".getBytes(US_ASCII);
  private static final long LARGEST = -1;

  private Radix() {}

  static void appendBinary(long number, BytesBuilder out) {
    int length = Long.SIZE - Long.numberOfLeadingZeros(number | 1);
    byte[] data = out.reserve(length);
    int last = out.position() + length - 1;
    for (int bit = 0; bit < length; bit++) {
      data[last - bit] = (byte) ('0' + ((number >>> bit) & 1));
    }
    out.moveTo(last + 1);
    out.endValue();
  }

  static void convert(Bytes digits, int from, int to, BytesBuilder out) {
    if (digits.length() == 0 || !isBase(from) || !isBase(Math.abs(to))) {
      out.appendNull();
      return;
    }
    boolean negative = digits.at(0) == '-';
    long number = read(digits, negative ? 1 : 0, from);
    if (to > 0 && negative) {
      number = number < 0 ? LARGEST : -number;
    } else if (to < 0 && (negative || number < 0)) {
      out.write('-');
      number = Math.abs(number);
    }
    append(number, Math.abs(to), out);
  }

  private static boolean isBase(int base) {
    return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
  }

  /// Too large a number reads as the largest.
  private static long read(Bytes digits, int start, int base) {
    long number = 0;
    for (int i = start; i < digits.length(); i++) {
      int digit = Character.digit(digits.at(i) & 0xFF, base);
      if (digit < 0) {
        break;
      }
      long next = number * base + digit;
      if (Math.unsignedMultiplyHigh(number, base) != 0 || Long.compareUnsigned(next, digit) < 0) {
        return LARGEST;
      }
      number = next;
    }
    return number;
  }

  private static void append(long number, int base, BytesBuilder out) {
    byte[] data = out.reserve(Long.SIZE);
    int end = out.position() + Long.SIZE;
    int first = end;
    long rest = number;
    do {
      long quotient = Long.divideUnsigned(rest, base);
      data[--first] = DIGITS[(int) (rest - quotient * base)];
      rest = quotient;
    } while (rest != 0);
    out.append(data, first, end - first);
  }
}
