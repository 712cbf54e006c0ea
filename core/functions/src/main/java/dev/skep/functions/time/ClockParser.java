package dev.skep.functions.time;

import dev.skep.functions.text.Cursor;
import dev.skep.functions.text.LongParser;
import dev.skep.functions.text.TimestampParser;

/// Reads a timestamp or, failing that, a bare `HH:mm[:ss]` as that time on 1970-01-01.
final class ClockParser extends LongParser {
  private final TimestampParser timestamps = TimestampParser.forCast();
  private final Cursor cursor = new Cursor();

  @Override
  public boolean parse(byte[] data, int start, int end) {
    if (timestamps.parse(data, start, end)) {
      return accept(timestamps.value());
    }
    cursor.reset(data, start, end);
    int hour = cursor.number(2, 2);
    int minute = cursor.skip(':') ? cursor.number(2, 2) : -1;
    int second = cursor.skip(':') ? cursor.number(2, 2) : 0;
    return cursor.atEnd()
        && Times.isValid(hour, minute, second)
        && accept(Times.of(0, hour, minute, second));
  }
}
