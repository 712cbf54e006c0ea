package dev.skep.columns.type;

import java.util.Locale;

/// The types that take no parameters.
public enum Primitive implements DataType {
  /// The type of a bare NULL.
  VOID(Layout.LONG),
  /// 0 or 1.
  BOOLEAN(Layout.LONG),
  /// Like the other narrow integers, held sign-extended and always within its range.
  TINYINT(Layout.LONG),
  SMALLINT(Layout.LONG),
  INT(Layout.LONG),
  BIGINT(Layout.LONG),
  /// Held as the double that equals the float exactly.
  FLOAT(Layout.DOUBLE),
  DOUBLE(Layout.DOUBLE),
  /// UTF-8.
  STRING(Layout.BYTES),
  BINARY(Layout.BYTES),
  /// Days since 1970-01-01, proleptic Gregorian.
  DATE(Layout.LONG),
  /// Zoneless microseconds since 1970-01-01 00:00, rounded down; the extension has the other 0 to
  /// 999 nanoseconds.
  TIMESTAMP(Layout.LONG),
  /// An instant, held as the TIMESTAMP that it is in UTC and shown in the session's zone.
  TIMESTAMP_LOCAL_ZONE(Layout.LONG),
  /// Months.
  INTERVAL_YEAR_MONTH(Layout.LONG),
  /// Microseconds and nanoseconds, as for TIMESTAMP.
  INTERVAL_DAY_TIME(Layout.LONG);

  private final Layout layout;

  Primitive(Layout layout) {
    this.layout = layout;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public boolean isWide() {
    return this == TIMESTAMP || this == TIMESTAMP_LOCAL_ZONE || this == INTERVAL_DAY_TIME;
  }

  @Override
  public String toString() {
    return this == TIMESTAMP_LOCAL_ZONE
        ? "timestamp with local time zone"
        : name().toLowerCase(Locale.ROOT);
  }
}
