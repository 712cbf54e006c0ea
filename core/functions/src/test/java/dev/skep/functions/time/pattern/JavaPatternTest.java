package dev.skep.functions.time.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.FunctionContext;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The pieces print and read what the JDK's formatters do.
class JavaPatternTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyy-MM-dd HH:mm:ss",
        "yyyyMMddHHmmssSSS",
        "d/M/yy H:m",
        "dd MMM yyyy hh:mm:ss a",
        "EEE, MMMM d 'of' y",
        "yyyy-MM-dd'T'HH",
        "EEEE DDD",
        "yyyyMd"
      })
  void agreesWithTheFormatter(String pattern) {
    for (String zone : List.of("UTC", "Europe/Paris")) {
      ZoneId id = ZoneId.of(zone);
      check(pattern, id, "DATETIME", Dialect.Modern.of(pattern, ResolverStyle.SMART, id));
      check(
          pattern,
          id,
          "SIMPLE",
          new Dialect.Simple(new SimpleDateFormat(pattern, Locale.US), TimeZone.getTimeZone(id)));
    }
  }

  private static void check(String pattern, ZoneId zone, String setting, Dialect plain) {
    JavaPattern fast =
        JavaPattern.of(
            pattern,
            new FunctionContext(
                zone, Instant.EPOCH, "", "", Map.of("hive.datetime.formatter", setting)));
    Random random = new Random(pattern.hashCode());
    for (int i = 0; i < 100; i++) {
      long millis = random.nextLong(-1L << 47, 1L << 48) >> random.nextInt(9);
      BytesBuilder out = new BytesBuilder(1);
      fast.append(millis * 1000, 0, out);
      String text = out.build().getString(0);
      assertThat(text).isEqualTo(plain.format(Instant.ofEpochMilli(millis)));

      StringBuilder damaged = new StringBuilder(text);
      damaged.setCharAt(random.nextInt(text.length()), (char) ('0' + random.nextInt(10)));
      for (String given : List.of(text, damaged.toString())) {
        Instant expected = plain.parse(given);
        assertThat(fast.epochSecond(Bytes.of(given)))
            .as(given)
            .isEqualTo(expected == null ? JavaPattern.INVALID : expected.getEpochSecond());
      }
    }
  }
}
