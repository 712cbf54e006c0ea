package dev.skep.functions.math;

import static dev.skep.functions.Calls.call;
import static dev.skep.functions.Calls.column;
import static dev.skep.functions.Calls.decimal;
import static dev.skep.functions.Calls.typeOf;
import static dev.skep.functions.Calls.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.type.DecimalType;
import dev.skep.functions.CallSite;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RoundingTest {
  private static final Map<String, RoundingMode> NEAREST =
      Map.of("round", RoundingMode.HALF_UP, "bround", RoundingMode.HALF_EVEN);

  @Test
  void doublesRoundAsTheirPrintedDigitsDo() {
    Random random = new Random(1);
    for (int i = 0; i < 30_000; i++) {
      long digitsOfNumber = random.nextLong() >> random.nextInt(Long.SIZE);
      double near = BigDecimal.valueOf(digitsOfNumber, random.nextInt(6)).doubleValue();
      double number = i % 3 == 0 ? Math.nextAfter(near, random.nextGaussian() * 1e30) : near;
      int digits = random.nextInt(-2, 7);
      for (RoundingMode mode : NEAREST.values()) {
        assertThat(DoubleRounding.round(number, digits, mode))
            .isEqualTo(BigDecimal.valueOf(number).setScale(digits, mode).doubleValue());
      }
    }
  }

  @Test
  void decimalsRoundAsBigDecimalDoes() {
    Random random = new Random(2);
    for (int i = 0; i < 1000; i++) {
      int scale = random.nextInt(8);
      BigDecimal number =
          new BigDecimal(new BigInteger(random.nextInt(1, 100), random), scale)
              .multiply(BigDecimal.valueOf(i % 2 == 0 ? 5 : -5));
      CallSite.Argument argument =
          typed(new DecimalType(Math.max(number.precision(), scale), scale), number);
      int digits = random.nextInt(-3, 7);
      NEAREST.forEach(
          (name, mode) ->
              assertThat((BigDecimal) call(name, argument, digits))
                  .isEqualByComparingTo(number.setScale(digits, mode)));
      assertThat(call("floor", argument)).isEqualTo(number.setScale(0, RoundingMode.FLOOR));
      assertThat(call("ceil", argument)).isEqualTo(number.setScale(0, RoundingMode.CEILING));
      assertThat(call("abs", argument)).isEqualTo(number.abs());
    }
  }

  @Test
  void edgesAreHives() {
    assertThat(call("round", 0.49999999999999994)).isEqualTo(0.0);
    assertThat(call("round", -2.5)).isEqualTo(-3.0);
    assertThat(call("bround", -2.5)).isEqualTo(-2.0);
    assertThat(call("round", 4503599627370497.0)).isEqualTo(4503599627370497.0);
    assertThat(call("round", 2.675f, 2)).isEqualTo((double) 2.67f);
    assertThat(call("round", (byte) 125, -1)).isEqualTo(-126L);
    assertThat(call("round", 1.5, Integer.MIN_VALUE)).isEqualTo(0.0);
    assertThat(call("round", Double.NaN, 2)).isEqualTo(Double.NaN);
    assertThat(call("round", decimal("1.5", 2, 1), null)).isNull();
    assertThat(call("floor", -1.5)).isEqualTo(-2L);
  }

  @Test
  void typesAreHives() {
    assertThat(typeOf("round", decimal("1", 10, 2), 1)).isEqualTo("decimal(10,1)");
    assertThat(typeOf("floor", decimal("1", 10, 2))).isEqualTo("decimal(9,0)");
    assertThat(typeOf("round", "1.5")).isEqualTo("double");
    assertThat(typeOf("ceil", 1)).isEqualTo("bigint");
    assertThatThrownBy(() -> call("round", decimal("1", 10, 2), column(1)))
        .hasMessageContaining("must be a constant");
  }
}
