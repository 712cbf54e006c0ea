package dev.skep.functions.decimal;

import dev.skep.columns.type.DecimalType;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.Wide;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// A calculator for unscaled decimals that allocates nothing. One thread keeps it and reuses it:
///
/// ```java
/// register.set(left).multiply(right).rescale(productScale, scale).appendTo(out, precision);
/// ```
///
/// Between steps it holds 77 digits. A number that outgrows them fits no precision from then on.
public final class DecimalRegister {
  private static final int STEP = DecimalType.MAX_NARROW_PRECISION;

  /// Bounds, with room to spare, on how far a scaled double or float is from its printed digits.
  private static final double DOUBLE_ERROR = 0x1p-50;

  private static final double FLOAT_ERROR = 0x1p-22;

  private final Magnitude magnitude = new Magnitude();
  private final Magnitude operand = new Magnitude();
  private final Magnitude spare = new Magnitude();
  private boolean negative;
  private boolean overflowed;

  public DecimalRegister set(long value, long extension) {
    negative = load(value, extension, magnitude);
    overflowed = false;
    return this;
  }

  /// From two's complement, highest byte first, of which the last 16 bytes count.
  public DecimalRegister setBigEndian(byte[] data, int start, int length) {
    long low = length > 0 && data[start] < 0 ? -1 : 0;
    long high = low;
    for (int i = start; i < start + length; i++) {
      high = (high << Byte.SIZE) | (low >>> (Long.SIZE - Byte.SIZE));
      low = (low << Byte.SIZE) | (data[i] & 0xFF);
    }
    return set(low, Decimals.extension(low, high));
  }

  public DecimalRegister set(Wide number) {
    return set(number.value(), number.extension());
  }

  /// Takes the digits that Java prints for a double, as Hive does, rounded half up to `scale`. NaN
  /// and the infinities fit no precision.
  public DecimalRegister setDouble(double number, int scale) {
    return setClearCase(number, scale, DOUBLE_ERROR)
        ? this
        : setRounded(BigDecimal.valueOf(number), scale);
  }

  /// Like [#setDouble], with the fewer digits that a float prints.
  public DecimalRegister setFloat(float number, int scale) {
    return setClearCase(number, scale, FLOAT_ERROR)
        ? this
        : setRounded(new BigDecimal(Float.toString(number)), scale);
  }

  public DecimalRegister negate() {
    negative = !negative;
    return this;
  }

  public DecimalRegister abs() {
    negative = false;
    return this;
  }

  public DecimalRegister add(long value, long extension) {
    return add(load(value, extension, operand), operand);
  }

  public DecimalRegister add(DecimalRegister other) {
    overflowed |= other.overflowed;
    return add(other.negative, other.magnitude);
  }

  public DecimalRegister multiply(Wide factor) {
    return multiply(factor.value(), factor.extension());
  }

  public DecimalRegister multiply(long value, long extension) {
    negative ^= load(value, extension, operand);
    if (operand.high() == 0) {
      overflowed |= magnitude.multiplyAdd(operand.low(), 0);
      return this;
    }
    spare.set(magnitude);
    overflowed |= spare.multiplyAdd(operand.high(), 0);
    overflowed |= spare.shiftOneWord();
    overflowed |= magnitude.multiplyAdd(operand.low(), 0);
    overflowed |= magnitude.add(spare);
    return this;
  }

  /// Writes `count` more digits, at most 18, after those of the magnitude.
  public DecimalRegister pushDigits(long digits, int count) {
    overflowed |= magnitude.multiplyAdd(Decimals.powerOfTen(count), digits);
    return this;
  }

  /// Removes the last `count` digits of the magnitude, at most 18, and gives them.
  public long popDigits(int count) {
    return magnitude.divide(Decimals.powerOfTen(count));
  }

  /// Divides by a number other than zero, rounding halves away from zero.
  public DecimalRegister divide(long value, long extension) {
    negative ^= load(value, extension, operand);
    magnitude.divide(operand.high(), operand.low(), spare);
    operand.setDifference(operand, spare);
    return spare.compare(operand) >= 0 ? increment() : this;
  }

  /// The remainder by a number other than zero, with this number's sign.
  public DecimalRegister remainder(DecimalRegister divisor) {
    if (magnitude.compare(divisor.magnitude) >= 0) {
      // Bringing two decimals to one scale leaves one of them within two words.
      overflowed |= !divisor.magnitude.fitsTwoWords();
      magnitude.divide(divisor.magnitude.high(), divisor.magnitude.low(), spare);
      magnitude.set(spare);
    }
    return this;
  }

  /// Changes the scale, rounding halves away from zero.
  public DecimalRegister rescale(int from, int to) {
    return rescale(from, to, RoundingMode.HALF_UP);
  }

  public DecimalRegister rescale(int from, int to, RoundingMode mode) {
    for (int digits = to - from; digits > 0; digits -= STEP) {
      pushDigits(0, Math.min(digits, STEP));
    }
    return to < from ? dropDigits(from - to, mode) : this;
  }

  public int signum() {
    if (magnitude.isZero()) {
      return 0;
    }
    return negative ? -1 : 1;
  }

  /// Whether the number has at most `precision` digits. Only then do its words mean anything.
  public boolean fits(int precision) {
    return !overflowed
        && magnitude.fitsTwoWords()
        && Decimals.isBelowPower(magnitude.high(), magnitude.low(), precision);
  }

  public long value() {
    return negative ? -magnitude.low() : magnitude.low();
  }

  public long extension() {
    long extension = Decimals.extension(magnitude.low(), magnitude.high());
    return negative ? Decimals.negatedExtension(magnitude.low(), extension) : extension;
  }

  /// Appends the number, or NULL if it has more than `precision` digits.
  public void appendTo(LongBuilder out, int precision) {
    if (fits(precision)) {
      out.append(value(), extension());
    } else {
      out.appendNull();
    }
  }

  private DecimalRegister add(boolean otherNegative, Magnitude other) {
    if (negative == otherNegative) {
      overflowed |= magnitude.add(other);
    } else if (magnitude.compare(other) >= 0) {
      magnitude.setDifference(magnitude, other);
    } else {
      magnitude.setDifference(other, magnitude);
      negative = otherNegative;
    }
    return this;
  }

  private DecimalRegister dropDigits(int count, RoundingMode mode) {
    int left = count;
    boolean lowerDigits = false;
    for (; left > STEP; left -= STEP) {
      lowerDigits |= popDigits(STEP) != 0;
    }
    long dropped = popDigits(left);
    boolean inexact = lowerDigits || dropped != 0;
    int toHalf = Long.compare(2 * dropped + (lowerDigits ? 1 : 0), Decimals.powerOfTen(left));
    boolean awayFromZero =
        switch (mode) {
          case HALF_UP -> toHalf >= 0;
          case HALF_DOWN -> toHalf > 0;
          case HALF_EVEN -> toHalf > 0 || (toHalf == 0 && (magnitude.low() & 1) != 0);
          case UP -> inexact;
          case CEILING -> inexact && !negative;
          case FLOOR -> inexact && negative;
          case DOWN, UNNECESSARY -> false;
        };
    return awayFromZero ? increment() : this;
  }

  private DecimalRegister increment() {
    overflowed |= magnitude.multiplyAdd(1, 1);
    return this;
  }

  /// Sets the number unless it is so near a half that only its printed digits can tell.
  private boolean setClearCase(double number, int scale, double error) {
    double scaled = Math.abs(number) * Decimals.doublePowerOfTen(scale);
    double rounded = Math.rint(scaled);
    if (0.5 - Math.abs(scaled - rounded) > scaled * error) {
      set((long) Math.copySign(rounded, number), 0);
      return true;
    }
    overflowed = !Double.isFinite(scaled);
    return overflowed;
  }

  private DecimalRegister setRounded(BigDecimal number, int scale) {
    BigInteger unscaled = number.setScale(scale, RoundingMode.HALF_UP).unscaledValue();
    long low = unscaled.longValue();
    set(low, Decimals.extension(low, unscaled.shiftRight(Long.SIZE).longValue()));
    overflowed = unscaled.bitLength() >= 2 * Long.SIZE;
    return this;
  }

  /// Puts a number's magnitude into `target` and gives whether the number is negative.
  private static boolean load(long value, long extension, Magnitude target) {
    long high = Decimals.highWord(value, extension);
    if (high < 0) {
      target.set(value == 0 ? -high : ~high, -value);
    } else {
      target.set(high, value);
    }
    return high < 0;
  }
}
