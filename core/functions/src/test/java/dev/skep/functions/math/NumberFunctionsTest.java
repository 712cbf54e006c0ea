package dev.skep.functions.math;

import static dev.skep.functions.Calls.call;
import static dev.skep.functions.Calls.column;
import static dev.skep.functions.Calls.decimal;
import static dev.skep.functions.Calls.typeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NumberFunctionsTest {
  @Test
  void undefinedResultsAreNull() {
    assertThat(call("sqrt", -1.0)).isNull();
    assertThat(call("ln", 0.0)).isNull();
    assertThat(call("log", 1.0, 8.0)).isNull();
    assertThat(call("asin", 2.0)).isNull();
    assertThat(call("factorial", 21)).isNull();
    assertThat(call("pmod", 1, 0)).isNull();
  }

  @Test
  void givesKnownValues() {
    assertThat(call("log", 2.0, 8.0)).isEqualTo(3.0);
    assertThat(call("log2", 1024.0)).isEqualTo(10.0);
    assertThat(call("pow", 0.0, -1.0)).isEqualTo(Double.POSITIVE_INFINITY);
    assertThat(call("degrees", call("pi"))).isEqualTo(180.0);
    assertThat(call("factorial", 0)).isEqualTo(1L);
    assertThat(call("factorial", 20)).isEqualTo(2432902008176640000L);
    assertThat(call("pmod", 7, -3)).isEqualTo(-2L);
    assertThat(typeOf("pmod", column(7L), decimal("3", 10, 2))).isEqualTo("decimal(21,2)");
    assertThat(call("abs", Integer.MIN_VALUE)).isEqualTo((long) Integer.MIN_VALUE);
    assertThat(call("sign", -0.0)).isEqualTo(0.0);
    assertThat(call("sign", decimal("-1.5", 2, 1))).isEqualTo(-1L);
    assertThat(call("rand", 1L)).isEqualTo(0.7308781907032909);
  }

  @Test
  void extremesMeetInOneType() {
    assertThat(call("greatest", 1, 13, 2)).isEqualTo(13L);
    assertThat(call("least", "b", "ab", "c")).isEqualTo("ab");
    assertThat(call("greatest", 1, null)).isNull();
    assertThat(call("least", Double.NaN, 1.0)).isEqualTo(1.0);
    assertThat(call("greatest", Double.NaN, 1.0)).isEqualTo(Double.NaN);
    assertThat(call("least", decimal("-1e30", 38, 0), decimal("1", 38, 0)))
        .isEqualTo(new BigDecimal("-1e30").setScale(0));
    assertThat(typeOf("greatest", 1L, "2")).isEqualTo("double");
    assertThatThrownBy(() -> call("greatest", List.of(1), List.of(2)))
        .hasMessageContaining("primitive");
  }

  @Test
  void bucketsRunEitherWay() {
    assertThat(Stream.of(1L, 5L, 10L, 25L).map(x -> call("width_bucket", x, 5L, 25L, 4)))
        .containsExactly(0L, 1L, 2L, 5L);
    assertThat(Stream.of(5.0, 10.0, 25.0, 30.0).map(x -> call("width_bucket", x, 25.0, 5.0, 4)))
        .containsExactly(5L, 4L, 1L, 0L);
    assertThat(call("width_bucket", 0L, Long.MIN_VALUE, Long.MAX_VALUE, 4)).isEqualTo(3L);
    assertThatThrownBy(() -> call("width_bucket", 1, 1, 1, 1))
        .hasMessageContaining("differs from its end");
  }

  @Test
  void shiftsWorkInThirtyTwoOrSixtyFourBits() {
    assertThat(call("shiftleft", (byte) 1, 7)).isEqualTo(128L);
    assertThat(call("shiftleft", 1, 33)).isEqualTo(2L);
    assertThat(call("shiftleft", 1L, 33)).isEqualTo(8589934592L);
    assertThat(call("shiftright", -8, 1)).isEqualTo(-4L);
    assertThat(call("shiftrightunsigned", (byte) -1, 1)).isEqualTo(2147483647L);
  }

  @Test
  void convertsBetweenBases() {
    assertThat(call("bin", 0)).isEqualTo("0");
    assertThat(call("bin", -1)).isEqualTo("1".repeat(64));
    assertThat(call("conv", "-1", 10, 16)).isEqualTo("FFFFFFFFFFFFFFFF");
    assertThat(call("conv", "-ff", 16, -10)).isEqualTo("-255");
    assertThat(call("conv", "12z", 10, 2)).isEqualTo("1100");
    assertThat(call("conv", "f".repeat(18), 16, 10)).isEqualTo("18446744073709551615");
    assertThat(call("conv", "f".repeat(16), 16, -10)).isEqualTo("-1");
    assertThat(call("conv", "", 10, 2)).isNull();
    assertThat(call("conv", "1", 1, 10)).isNull();
  }
}
