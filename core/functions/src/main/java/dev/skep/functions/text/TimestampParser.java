package dev.skep.functions.text;

import dev.skep.columns.vector.Bytes;
import dev.skep.functions.time.Times;
import dev.skep.functions.time.ZoneOffsets;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Pattern;

/// Reads a date and a time of day, with a space or `T` between them. Digits beyond nanoseconds are
/// dropped.
public final class TimestampParser extends LongParser {
  private static final int USUAL_LENGTH = "yyyy-MM-dd HH:mm:ss".length();
  private static final int MAX_ZONE_NAME = 64;
  private static final Pattern SHORT_OFFSET = Pattern.compile("([+-])(\\d:\\d\\d)$");

  private enum Mode {
    FIELD,
    CAST,
    INSTANT
  }

  private final Mode mode;
  private final ZoneOffsets defaultZone;
  private final Cursor cursor = new Cursor();
  private final Bytes zoneName = new Bytes();
  private final ZoneNames zones = new ZoneNames(TimestampParser::findZone);

  private TimestampParser(Mode mode, ZoneId defaultZone) {
    this.mode = mode;
    this.defaultZone = new ZoneOffsets(defaultZone);
  }

  /// As in a text file: the time is required, and nothing may follow it.
  public static TimestampParser forField() {
    return new TimestampParser(Mode.FIELD, ZoneOffset.UTC);
  }

  /// As in a cast: a date alone is its midnight, and a zone after the time is ignored.
  public static TimestampParser forCast() {
    return new TimestampParser(Mode.CAST, ZoneOffset.UTC);
  }

  /// Gives an instant, by the zone after the time or else by `defaultZone`.
  public static TimestampParser forInstant(ZoneId defaultZone) {
    return new TimestampParser(Mode.INSTANT, defaultZone);
  }

  @Override
  public boolean parse(byte[] data, int start, int end) {
    if (end - start >= USUAL_LENGTH && data[start + DateParser.USUAL_LENGTH] == ' ') {
      long date = DateParser.readUsual(data, start);
      long clock = Bytes.word(data, start + DateParser.USUAL_LENGTH + 1);
      long packed = (clock & 0xFFFF) | ((clock >>> 8) & 0xFFFF0000L) | (clock >>> 48 << 32);
      int digits = (int) Ascii.digitsOf(packed, 6);
      if (date != DateParser.INVALID
          && digits >= 0
          && (clock & 0xFF0000FF0000L) == 0x3A00003A0000L) {
        cursor.reset(data, start + USUAL_LENGTH, Ascii.trimEnd(data, start, end));
        return finish(date, digits / 10_000, digits / 100 % 100, digits % 100);
      }
    }
    cursor.resetTrimmed(data, start, end);
    return parseAny();
  }

  private boolean parseAny() {
    long date = DateParser.read(cursor);
    if (date == DateParser.INVALID) {
      return false;
    }
    boolean isIso = cursor.skip('T');
    while (mode != Mode.FIELD && cursor.skip(' ')) {
      // Any number of spaces may part the date from the time.
    }
    if ((mode == Mode.FIELD && !isIso && !cursor.skip(' ')) || !Ascii.isDigit(cursor.peek())) {
      return mode == Mode.CAST
          ? accept(date * Times.MICROS_PER_DAY, 0)
          : mode == Mode.INSTANT && finish(date, 0, 0, 0);
    }
    int hour = cursor.number(1, 2);
    if (mode != Mode.FIELD && cursor.atEnd()) {
      return finish(date, hour, 0, 0);
    }
    int minute = cursor.skip(':') ? cursor.number(1, 2) : -1;
    if (cursor.skip(':')) {
      return finish(date, hour, minute, cursor.number(1, 2));
    }
    return (isIso || mode != Mode.FIELD) && cursor.peek() != '.' && finish(date, hour, minute, 0);
  }

  private boolean finish(long date, int hour, int minute, int second) {
    int nanos = 0;
    if (cursor.skip('.')) {
      nanos = cursor.fraction(0, 9);
      cursor.skipDigits();
    }
    if (!Times.isValid(hour, minute, second)) {
      return false;
    }
    long local = Times.of(date, hour, minute, second);
    if (cursor.atEnd()) {
      return acceptTime(defaultZone.toInstant(local), nanos);
    }
    cursor.skip(' ');
    cursor.rest(zoneName);
    ZoneOffsets zone =
        mode == Mode.FIELD || zoneName.length() > MAX_ZONE_NAME ? null : zones.find(zoneName);
    return zone != null && acceptTime(mode == Mode.INSTANT ? zone.toInstant(local) : local, nanos);
  }

  private static Optional<ZoneId> findZone(String name) {
    try {
      return Optional.of(
          ZoneId.of(SHORT_OFFSET.matcher(name).replaceFirst("$10$2"), ZoneId.SHORT_IDS));
    } catch (DateTimeException _) {
      return Optional.empty();
    }
  }
}
