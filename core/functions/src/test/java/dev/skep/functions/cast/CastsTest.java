package dev.skep.functions.cast;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.DATE;
import static dev.skep.columns.type.Primitive.DOUBLE;
import static dev.skep.columns.type.Primitive.FLOAT;
import static dev.skep.columns.type.Primitive.INTERVAL_DAY_TIME;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.columns.type.Primitive.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.decimal.Decimals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Random;
import org.junit.jupiter.api.Test;

/// The casts on bytes and words, against the JDK's plain ways.
class CastsTest {
  private static final int ROUNDS = 2000;

  private final Random random = new Random(1);

  private static Object cast(Object value, DataType from, DataType to) {
    return Casts.convert(value, from, to, FunctionContext.defaults());
  }

  @Test
  void readsAndPrintsIntegers() {
    for (int i = 0; i < ROUNDS; i++) {
      BigInteger number = signed(new BigInteger(1 + random.nextInt(66), random));
      Long expected = number.bitLength() < Long.SIZE ? number.longValue() : null;
      assertThat(cast(number.toString(), STRING, BIGINT)).isEqualTo(expected);
      assertThat(cast(number.longValue(), BIGINT, STRING))
          .isEqualTo(Long.toString(number.longValue()));
    }
    assertThat(cast("-9223372036854775808", STRING, BIGINT)).isEqualTo(Long.MIN_VALUE);
    assertThat(cast(Long.MIN_VALUE, BIGINT, STRING)).isEqualTo("-9223372036854775808");
  }

  @Test
  void readsAndPrintsFloatingPointNumbers() {
    for (int i = 0; i < ROUNDS; i++) {
      String text = numeral() + (i % 3 == 0 ? "e" + random.nextInt(-330, 330) : "");
      double number = Double.parseDouble(text);
      assertThat(cast(text, STRING, DOUBLE)).as(text).isEqualTo(number);
      assertThat(cast(text, STRING, FLOAT)).as(text).isEqualTo((double) Float.parseFloat(text));
      assertThat(cast(number, DOUBLE, STRING)).isEqualTo(Double.toString(number));
      assertThat(cast((double) (float) number, FLOAT, STRING))
          .isEqualTo(Float.toString((float) number));
    }
  }

  @Test
  void roundsIntoAndBetweenDecimals() {
    for (int i = 0; i < ROUNDS; i++) {
      DecimalType type = decimal();
      DecimalType other = decimal();
      String text = numeral() + (i % 5 == 0 ? "e" + random.nextInt(-9, 9) : "");
      BigDecimal value = fit(new BigDecimal(text), type);
      assertThat(cast(text, STRING, type)).as("%s as %s", text, type).isEqualTo(value);
      double real = Double.parseDouble(text);
      assertThat(cast(real, DOUBLE, type))
          .as("%s as %s", real, type)
          .isEqualTo(fit(BigDecimal.valueOf(real), type));
      if (value != null) {
        assertThat(cast(value, type, other))
            .as("%s as %s", value, other)
            .isEqualTo(fit(value, other));
        assertThat(cast(value, type, DOUBLE)).isEqualTo(value.doubleValue());
        assertThat(new BigDecimal((String) cast(value, type, STRING))).isEqualByComparingTo(value);
        BigInteger whole = value.toBigInteger();
        assertThat(cast(value, type, BIGINT))
            .isEqualTo(whole.bitLength() < Long.SIZE ? whole.longValue() : null);
      }
    }
  }

  @Test
  void readsTheTimesThatItPrints() {
    for (int i = 0; i < ROUNDS; i++) {
      LocalDate date = LocalDate.ofEpochDay(random.nextLong(-719_162, 2_932_896));
      long nanos = random.nextLong(86_400_000_000_000L);
      LocalDateTime time =
          date.atStartOfDay().plusNanos(nanos - nanos % Decimals.powerOfTen(random.nextInt(10)));
      Duration length = Duration.between(LocalDate.of(5000, 1, 1).atStartOfDay(), time);
      assertThat(cast(date, DATE, STRING)).isEqualTo(date.toString());
      assertThat(cast(date.toString(), STRING, DATE)).isEqualTo(date);
      assertThat(cast(time.toString(), STRING, TIMESTAMP)).isEqualTo(time);
      assertThat(cast(cast(time, TIMESTAMP, STRING), STRING, TIMESTAMP)).isEqualTo(time);
      assertThat(cast(cast(length, INTERVAL_DAY_TIME, STRING), STRING, INTERVAL_DAY_TIME))
          .isEqualTo(length);
    }
  }

  private String numeral() {
    return new BigDecimal(
            signed(new BigInteger(1 + random.nextInt(random.nextBoolean() ? 50 : 140), random)),
            random.nextInt(25))
        .toPlainString();
  }

  private BigInteger signed(BigInteger magnitude) {
    return random.nextBoolean() ? magnitude : magnitude.negate();
  }

  private DecimalType decimal() {
    int precision = random.nextInt(1, 39);
    return new DecimalType(precision, random.nextInt(precision + 1));
  }

  private static BigDecimal fit(BigDecimal number, DecimalType type) {
    BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
    return rounded.precision() <= type.precision() ? rounded : null;
  }
}
