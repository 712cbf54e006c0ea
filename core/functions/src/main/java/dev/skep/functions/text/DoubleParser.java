package dev.skep.functions.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.DoubleBuilder;
import dev.skep.functions.kernel.Kernel;
import java.math.BigInteger;
import java.util.stream.IntStream;

/// Reads a FLOAT or DOUBLE in any notation that Java does, `NaN` and `1.5d` among them. For one
/// thread.
public final class DoubleParser {
  private static final long EXACT_LIMIT = 1L << 53;
  private static final int MAX_EXACT_POWER = 22;
  private static final double[] POWERS =
      IntStream.rangeClosed(0, MAX_EXACT_POWER)
          .mapToDouble(exponent -> BigInteger.TEN.pow(exponent).doubleValue())
          .toArray();

  /// The bits of a double that a float lacks, and their value halfway between two floats.
  private static final long BEYOND_FLOAT = (1L << 29) - 1;

  private static final long HALFWAY = 1L << 28;

  private final boolean isFloat;
  private final Numeral numeral = new Numeral();
  private double value;

  public interface Body {
    void apply(Bytes text, DoubleBuilder out);
  }

  public DoubleParser(DataType type) {
    isFloat = type == Primitive.FLOAT;
  }

  /// Turns a vector of text into one of numbers, with NULL for text that is none.
  public Kernel kernel() {
    return Kernel.loop(
        Body.class,
        (text, out) -> {
          if (parse(text.data(), text.start(), text.end())) {
            out.append(value);
          } else {
            out.appendNull();
          }
        });
  }

  public double value() {
    return value;
  }

  /// Gives whether the text is a number, which [#value] then holds.
  public boolean parse(byte[] data, int start, int end) {
    int first = Ascii.trimStart(data, start, end);
    int last = Ascii.trimEnd(data, first, end);
    int stop = numeral.scan(data, first, last);
    if (stop == last) {
      return parseExactly(data) || parseByJava(data, first, last);
    }
    return mayBeRareNotation(data, first, stop, last) && parseByJava(data, first, last);
  }

  /// One operation on two exact doubles rounds correctly.
  private boolean parseExactly(byte[] data) {
    long exponent = numeral.pointPosition() - numeral.digits();
    if (numeral.digits() > DecimalType.MAX_NARROW_PRECISION
        || Math.abs(exponent) > MAX_EXACT_POWER) {
      return false;
    }
    long digits = 0;
    for (int i = 0; i < numeral.digits(); i++) {
      digits = digits * 10 + numeral.digit(data, i);
    }
    if (digits > EXACT_LIMIT) {
      return false;
    }
    double number =
        exponent < 0 ? digits / POWERS[(int) -exponent] : digits * POWERS[(int) exponent];
    if (isFloat) {
      if ((Double.doubleToRawLongBits(number) & BEYOND_FLOAT) == HALFWAY) {
        return false;
      }
      float narrow = (float) number;
      number = narrow;
    }
    value = numeral.isNegative() ? -number : number;
    return true;
  }

  /// Spares most text that is no number the cost of an exception.
  private static boolean mayBeRareNotation(byte[] data, int start, int numberEnd, int end) {
    if (numberEnd >= 0) {
      int letter = data[numberEnd] | 0x20;
      return letter == 'x' || (numberEnd == end - 1 && (letter == 'd' || letter == 'f'));
    }
    int word = Numeral.skipSign(data, start, end);
    return Ascii.equalsIgnoreCase(data, word, end, "nan")
        || Ascii.equalsIgnoreCase(data, word, end, "infinity");
  }

  private boolean parseByJava(byte[] data, int start, int end) {
    String text = new String(data, start, end - start, ISO_8859_1);
    try {
      value = isFloat ? Float.parseFloat(text) : Double.parseDouble(text);
      return true;
    } catch (NumberFormatException _) {
      return false;
    }
  }
}
