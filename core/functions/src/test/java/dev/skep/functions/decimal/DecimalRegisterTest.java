package dev.skep.functions.decimal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.DecimalType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.Wide;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DecimalRegisterTest {
  private static final int TRIALS = 30_000;

  private final Random random = new Random(1);
  private final DecimalRegister register = new DecimalRegister();

  @Test
  void arithmeticAgreesWithBigDecimal() {
    DecimalRegister other = new DecimalRegister();
    for (int trial = 0; trial < TRIALS; trial++) {
      BigDecimal a = number();
      BigDecimal b = number();
      int digits = random.nextInt(39);
      RoundingMode mode = RoundingMode.values()[random.nextInt(7)];
      check(register.set(words(a)).add(other.set(words(b))), a.add(b));
      check(
          register.set(words(a)).multiply(words(b)).rescale(digits, 0, mode),
          a.multiply(b).movePointLeft(digits).setScale(0, mode));
      if (b.signum() != 0) {
        check(
            register
                .set(words(a))
                .rescale(0, digits)
                .divide(words(b).value(), words(b).extension()),
            a.movePointRight(digits).divide(b, 0, RoundingMode.HALF_UP));
        check(
            register.set(words(a)).rescale(0, digits).remainder(other.set(words(b))),
            a.movePointRight(digits).remainder(b));
      }
    }
  }

  @Test
  void wordFactsAgreeWithBigDecimal() {
    for (int trial = 0; trial < TRIALS; trial++) {
      BigDecimal number = number();
      Wide words = words(number);
      int digits = 1 + random.nextInt(38);
      assertThat(Decimals.fits(words.value(), words.extension(), digits))
          .isEqualTo(number.precision() <= digits);
      assertThat(Decimals.toDouble(words.value(), words.extension(), digits))
          .isEqualTo(number.movePointLeft(digits).doubleValue());
    }
  }

  @Test
  void floatingPointNumbersKeepTheirPrintedDigits() {
    for (int trial = 0; trial < TRIALS; trial++) {
      double number = BigDecimal.valueOf(random.nextInt(), random.nextInt(-30, 12)).doubleValue();
      int scale = random.nextInt(12);
      check(register.setDouble(number, scale), unscaled(Double.toString(number), scale));
      float single = (float) (number / 100);
      check(register.setFloat(single, scale), unscaled(Float.toString(single), scale));
    }
    assertThat(register.setDouble(Double.NaN, 2).fits(38)).isFalse();
    assertThat(register.setDouble(Double.NEGATIVE_INFINITY, 2).fits(38)).isFalse();
  }

  private static BigDecimal unscaled(String digits, int scale) {
    return new BigDecimal(digits).movePointRight(scale).setScale(0, RoundingMode.HALF_UP);
  }

  private static void check(DecimalRegister actual, BigDecimal expected) {
    assertThat(actual.fits(38) ? Values.toDecimal(actual.value(), actual.extension(), 0) : null)
        .isEqualTo(expected.setScale(0).precision() <= 38 ? expected.setScale(0) : null);
  }

  /// Favours the edges of words and of precisions.
  private BigDecimal number() {
    BigInteger near = BigInteger.valueOf(random.nextInt(3) - 1);
    BigInteger magnitude =
        switch (random.nextInt(4)) {
          case 0 -> BigInteger.TWO.pow(random.nextInt(127)).add(near);
          case 1 -> BigInteger.TEN.pow(random.nextInt(38)).add(near);
          default -> new BigInteger(random.nextInt(127), random);
        };
    return new BigDecimal(random.nextBoolean() ? magnitude : magnitude.negate());
  }

  private static Wide words(BigDecimal number) {
    Vector vector = Values.toConstant(new DecimalType(38, 0), number, 1);
    return new Wide().set(vector.getLong(0), vector.getExtension(0));
  }
}
