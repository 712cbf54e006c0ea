package dev.skep.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Primitive;
import dev.skep.functions.text.IntegerParser;
import dev.skep.functions.text.LongParser;
import dev.skep.functions.text.TimestampParser;
import dev.skep.functions.time.Times;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/// Reads a timestamp by the first of a table's `timestamp.formats` that fits, or else in the usual
/// way.
final class TimestampFormats extends LongParser {
  private static final String MILLIS = "millis";

  private final List<DateTimeFormatter> patterns;
  private final boolean takesMillis;
  private final LongParser millis = new IntegerParser(Primitive.BIGINT, false);
  private final LongParser usual = TimestampParser.forField();

  private TimestampFormats(List<String> formats) {
    takesMillis = formats.stream().anyMatch(MILLIS::equalsIgnoreCase);
    patterns =
        formats.stream()
            .filter(format -> !format.equalsIgnoreCase(MILLIS))
            .map(TimestampFormats::compile)
            .toList();
  }

  static LongParser parser(List<String> formats) {
    return formats.isEmpty() ? TimestampParser.forField() : new TimestampFormats(formats);
  }

  @Override
  public boolean parse(byte[] data, int start, int end) {
    String text = new String(data, start, end - start, UTF_8);
    for (DateTimeFormatter pattern : patterns) {
      if (parse(text, pattern)) {
        return true;
      }
    }
    if (takesMillis && millis.parse(data, start, end)) {
      return Times.isInRange(millis.value() / 1000)
          && accept(millis.value() * Times.MICROS_PER_MILLI, 0);
    }
    return usual.parse(data, start, end) && accept(usual.value(), usual.extension());
  }

  private boolean parse(String text, DateTimeFormatter pattern) {
    // Finds a mismatch without the cost of an exception.
    ParsePosition position = new ParsePosition(0);
    if (pattern.parseUnresolved(text, position) == null || position.getIndex() < text.length()) {
      return false;
    }
    try {
      TemporalAccessor parsed = pattern.parse(text);
      LocalDate date = parsed.query(TemporalQueries.localDate());
      LocalTime time = parsed.query(TemporalQueries.localTime());
      if (date == null && time == null) {
        return false;
      }
      LocalDateTime whole =
          LocalDateTime.of(
              Objects.requireNonNullElse(date, LocalDate.EPOCH),
              Objects.requireNonNullElse(time, LocalTime.MIDNIGHT));
      long seconds = whole.toEpochSecond(ZoneOffset.UTC);
      return Times.isInRange(seconds)
          && acceptTime(seconds * Times.MICROS_PER_SECOND, whole.getNano());
    } catch (DateTimeException _) {
      return false;
    }
  }

  private static DateTimeFormatter compile(String format) {
    try {
      return DateTimeFormatter.ofPattern(
          format.equalsIgnoreCase("iso8601") ? "yyyy-MM-dd'T'HH:mm:ss[.SSS][XXX]" : format,
          Locale.US);
    } catch (IllegalArgumentException e) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "The table's timestamp.formats has the bad pattern '%s': %s"
              .formatted(format, e.getMessage()),
          e);
    }
  }
}
