package dev.skep.functions.text;

import dev.skep.columns.type.DecimalType;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.decimal.DecimalRegister;
import dev.skep.functions.decimal.Decimals;

/// Reads a number in plain or scientific notation, rounding halves away from zero to the type's
/// scale. Space around it is allowed; too many digits before the point are not.
public final class DecimalParser extends LongParser {
  private static final int STEP = DecimalType.MAX_NARROW_PRECISION;

  private final int precision;
  private final int scale;
  private final long largest;
  private final Numeral numeral = new Numeral();
  private final DecimalRegister register = new DecimalRegister();

  public DecimalParser(DecimalType type) {
    precision = type.precision();
    scale = type.scale();
    largest = Decimals.largest(precision);
  }

  @Override
  public boolean parse(byte[] data, int start, int end) {
    int length = end - start;
    if (length > 1 && length <= Long.BYTES && start + Long.BYTES <= data.length) {
      long unscaled = parseShort(Bytes.word(data, start), length);
      if (unscaled >= 0) {
        return unscaled <= largest && accept(unscaled, 0);
      }
    }
    return parsePlain(data, start, end) || parseAny(data, start, end);
  }

  /// Reads digits whose point stands just where the scale puts it, or gives -1.
  private long parseShort(long word, int length) {
    int point = (length - 1 - scale) * Byte.SIZE;
    if (point < 0 || (byte) (word >>> point) != '.') {
      return -1;
    }
    long below = (1L << point) - 1;
    return Ascii.digitsOf((word & below) | ((word >>> Byte.SIZE) & ~below), length - 1);
  }

  /// Reads a number that needs one word and no rounding.
  private boolean parsePlain(byte[] data, int start, int end) {
    int first = Numeral.skipSign(data, start, end);
    long unscaled = 0;
    int point = -1;
    for (int position = first; position < end; position++) {
      int digit = data[position] - '0';
      if (digit >= 0 && digit <= 9) {
        unscaled = unscaled * 10 + digit;
      } else if (data[position] == '.' && point < 0) {
        point = position;
      } else {
        return false;
      }
    }
    int digits = end - first - (point < 0 ? 0 : 1);
    int zeros = scale - (point < 0 ? 0 : end - point - 1);
    if (digits == 0 || zeros < 0 || digits + zeros > STEP) {
      return false;
    }
    unscaled *= Decimals.powerOfTen(zeros);
    return unscaled <= largest && accept(data[start] == '-' ? -unscaled : unscaled, 0);
  }

  private boolean parseAny(byte[] data, int start, int end) {
    int first = Ascii.trimStart(data, start, end);
    int last = Ascii.trimEnd(data, first, end);
    if (numeral.scan(data, first, last) != last) {
      return false;
    }
    int index = 0;
    while (index < numeral.digits() && numeral.digit(data, index) == 0) {
      index++;
    }
    long kept = numeral.pointPosition() + scale;
    if (index == numeral.digits() || kept < index) {
      return accept(0, 0);
    }
    if (kept - index > precision) {
      return false;
    }
    register.set(0, 0);
    for (long left = kept - index; left > 0; left -= STEP) {
      int count = (int) Math.min(left, STEP);
      long digits = 0;
      for (int i = 0; i < count; i++, index++) {
        digits = digits * 10 + (index < numeral.digits() ? numeral.digit(data, index) : 0);
      }
      register.pushDigits(digits, count);
    }
    if (index < numeral.digits() && numeral.digit(data, index) >= 5) {
      register.add(1, 0);
    }
    if (numeral.isNegative()) {
      register.negate();
    }
    return register.fits(precision) && accept(register.value(), register.extension());
  }
}
