package dev.skep.functions.system;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/// A timestamp with the methods that `reflect2` can call on one in Hive.
public final class TimeObject {
  private final LocalDateTime time;

  TimeObject(LocalDateTime time) {
    this.time = time;
  }

  public int getYear() {
    return time.getYear();
  }

  public int getMonth() {
    return time.getMonthValue();
  }

  public int getDay() {
    return time.getDayOfMonth();
  }

  public int getHours() {
    return time.getHour();
  }

  public int getMinutes() {
    return time.getMinute();
  }

  public int getSeconds() {
    return time.getSecond();
  }

  public int getNanos() {
    return time.get(ChronoField.NANO_OF_SECOND);
  }

  public long toEpochSecond() {
    return time.toEpochSecond(ZoneOffset.UTC);
  }

  public long toEpochMilli() {
    return time.toInstant(ZoneOffset.UTC).toEpochMilli();
  }

  @Override
  public String toString() {
    return time.toString().replace('T', ' ');
  }
}
