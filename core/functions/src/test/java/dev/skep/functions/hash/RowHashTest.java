package dev.skep.functions.hash;

import static dev.skep.functions.Calls.call;
import static dev.skep.functions.Calls.decimal;
import static dev.skep.functions.Calls.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.skep.columns.type.CharType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.value.Binary;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/// The expected numbers are what Hive 4.0.1 gives.
class RowHashTest {
  static Stream<Arguments> hashes() {
    return Stream.of(
        arguments(true, 1, 1),
        arguments((byte) 3, 3, 3),
        arguments((short) 3, 3, 1227012605),
        arguments((short) -3, -3, 1406517876),
        arguments(255, 255, 1793675614),
        arguments(5000000000L, 705032705, -1460550267),
        arguments(1.5f, 1069547520, -1009260869),
        arguments(1.5, 1073217536, 76905473),
        arguments("", 0, -965378730),
        arguments("é", -1978, -527561221),
        arguments(typed(new CharType(4), "ab"), 4066, 398604456),
        arguments(new Binary(new byte[] {'a', 'b'}), 4066, 398604456),
        arguments(LocalDate.of(2020, 1, 2), 18263, -1202230363),
        arguments(LocalDateTime.parse("2020-01-02T03:04:05.123456789"), 1356372604, -50945915),
        arguments(Instant.parse("2020-01-02T03:04:05.1Z"), -1912000347, -198621882),
        arguments(decimal("1.5", 10, 2), 466, 864210675),
        arguments(List.of(1, 2), 33, 2051117767),
        arguments(Map.of(1, 2, 3, 4), 10, -1790568351),
        arguments(
            typed(StructType.anonymous(List.of(Primitive.INT, Primitive.STRING)), List.of(1, "a")),
            128,
            -907245731),
        arguments(Period.ofMonths(14), 14, -2020042701),
        arguments(Duration.parse("P1DT2H3M4.5S"), 503493281, 1242996595));
  }

  @ParameterizedTest
  @MethodSource("hashes")
  void eachTypeHashesAsInHive(Object value, int plain, int murmur) {
    assertThat(call("hash", value)).isEqualTo((long) plain);
    assertThat(call("murmur_hash", value)).isEqualTo((long) murmur);
  }

  @Test
  void edgesHashAsInHive() {
    assertThat(call("hash", 1, null, 3)).isEqualTo(964L);
    assertThat(call("hash", decimal("100", 10, 2))).isEqualTo(3100L);
    assertThat(call("hash", decimal("-1.5", 2, 1))).isEqualTo(-464L);
    assertThat(call("hash", decimal("-12345678901234567890.123", 30, 5))).isEqualTo(-647166411L);
    assertThat(call("hash", LocalDateTime.parse("1960-01-02T03:04:05.5"))).isEqualTo(-1501494199L);
    assertThat(call("murmur_hash", "abcdeé")).isEqualTo(1030629232L);
    assertThat(call("murmur_hash", LocalDateTime.parse("1960-01-02T03:04:05.5")))
        .isEqualTo(-176994753L);
    assertThat(call("murmur_hash", LocalDateTime.parse("2100-01-02T03:04:05")))
        .isEqualTo(1816465584L);
    assertThat(call("murmur_hash", LocalDateTime.parse("2000-01-02T03:04:05")))
        .isEqualTo(-556674223L);
    assertThat(call("murmur_hash", decimal("-100", 10, 2))).isEqualTo(1878954957L);
    assertThat(call("murmur_hash", "é1")).isEqualTo(1219279971L);
  }
}
