package dev.skep.functions.text;

import dev.skep.columns.type.DecimalType;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.decimal.DecimalRegister;
import dev.skep.functions.decimal.Decimals;

/// Writes numbers as Hive prints them. Each method adds to the value that `out` is building.
public final class NumberText {
  private static final int STEP = DecimalType.MAX_NARROW_PRECISION;
  private static final long WORD_LIMIT = 100_000_000;
  private static final byte[] PAIRS = new byte[200];

  /// Java prints a double between these without an exponent.
  private static final double LEAST_PLAIN = 1e-3;

  private static final double PLAIN_LIMIT = 1e7;

  /// Makes at most 15 digits of a plain double, and no two such numbers are the same double.
  private static final int SHORT_SCALE = 8;

  private static final double SHORT_FACTOR = 1e8;

  static {
    for (int i = 0; i < 100; i++) {
      PAIRS[2 * i] = (byte) ('0' + i / 10);
      PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
    }
  }

  private NumberText() {}

  public static void writeInteger(long number, BytesBuilder out) {
    if (number < 0) {
      out.write('-');
    }
    if (number == Long.MIN_VALUE) {
      writePadded(-(number / 10), 1, out);
      writePadded(-(number % 10), 1, out);
    } else {
      writePadded(Math.abs(number), 1, out);
    }
  }

  /// Writes a number that is not negative, with zeros in front if it has fewer than `width` digits.
  public static void writePadded(long number, int width, BytesBuilder out) {
    int count = Math.max(width, digitCount(number));
    if (count > Long.BYTES) {
      writePadded(number / WORD_LIMIT, count - Long.BYTES, out);
      writeWord(number % WORD_LIMIT, Long.BYTES, out);
    } else {
      writeWord(number, count, out);
    }
  }

  /// Writes the last `count` of eight digits, all found at once: the number is halved three times
  /// within one word, by multiplications that divide each part by 100 and by 10.
  private static void writeWord(long number, int count, BytesBuilder out) {
    long high = (int) number / 10_000;
    long fours = high | ((number - high * 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x7F0000007FL;
    long pairs = hundreds | ((fours - 100 * hundreds) << 16);
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    long digits = tens | ((pairs - 10 * tens) << 8) | 0x3030303030303030L;
    Bytes.setWord(
        out.reserve(Long.BYTES), out.position(), digits >>> (Long.SIZE - count * Byte.SIZE));
    out.moveTo(out.position() + count);
  }

  /// Writes a decimal with exactly `scale` digits after the point.
  ///
  /// @param register is overwritten
  public static void writeDecimal(
      long value, long extension, int scale, DecimalRegister register, BytesBuilder out) {
    if (Decimals.signum(value, extension) < 0) {
      out.write('-');
    }
    if (extension == 0 && value != Long.MIN_VALUE) {
      writePadded(Math.abs(value), scale + 1, out);
    } else {
      long low = register.set(value, extension).abs().popDigits(STEP);
      long middle = register.popDigits(STEP);
      long high = register.value();
      boolean hasHigh = high != 0 || scale >= 2 * STEP;
      if (hasHigh) {
        writePadded(high, scale + 1 - 2 * STEP, out);
      }
      writePadded(middle, hasHigh ? STEP : scale + 1 - STEP, out);
      writePadded(low, STEP, out);
    }
    if (scale > 0) {
      insertPoint(scale, out);
    }
  }

  /// Takes back the zeros that end a fraction just written, and the point if no digit is left.
  public static void dropTrailingZeros(BytesBuilder out) {
    byte[] data = out.reserve(0);
    int end = out.position();
    while (data[end - 1] == '0') {
      end--;
    }
    out.moveTo(data[end - 1] == '.' ? end - 1 : end);
  }

  /// Writes the shortest digits that read back as the same double, as Java does: `1.0`, `1.0E7`.
  public static void writeDouble(double number, BytesBuilder out) {
    double magnitude = Math.abs(number);
    double scaled = Math.rint(magnitude * SHORT_FACTOR);
    if (magnitude >= LEAST_PLAIN && magnitude < PLAIN_LIMIT && scaled / SHORT_FACTOR == magnitude) {
      if (number < 0) {
        out.write('-');
      }
      writePadded((long) scaled, SHORT_SCALE + 1, out);
      insertPoint(SHORT_SCALE, out);
      int afterFirstDecimal = out.position() - SHORT_SCALE + 1;
      dropTrailingZeros(out);
      out.moveTo(Math.max(out.position(), afterFirstDecimal));
    } else {
      writeAscii(Double.toString(number), out);
    }
  }

  public static void writeFloat(double number, BytesBuilder out) {
    writeAscii(Float.toString((float) number), out);
  }

  /// Puts the two digits of a number below 100.
  public static void putPair(int number, byte[] data, int position) {
    data[position] = PAIRS[2 * number];
    data[position + 1] = PAIRS[2 * number + 1];
  }

  static void writeAscii(String text, BytesBuilder out) {
    byte[] data = out.reserve(text.length());
    int start = out.position();
    for (int i = 0; i < text.length(); i++) {
      data[start + i] = (byte) text.charAt(i);
    }
    out.moveTo(start + text.length());
  }

  private static void insertPoint(int digitsAfter, BytesBuilder out) {
    byte[] data = out.reserve(1);
    int end = out.position();
    for (int position = end; position > end - digitsAfter; position--) {
      data[position] = data[position - 1];
    }
    data[end - digitsAfter] = '.';
    out.moveTo(end + 1);
  }

  private static int digitCount(long number) {
    // 1233 / 4096 is just below the logarithm of 2.
    int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(number)) * 1233) >> 12;
    return Math.max(1, estimate + (number >= Decimals.powerOfTen(estimate) ? 1 : 0));
  }
}
