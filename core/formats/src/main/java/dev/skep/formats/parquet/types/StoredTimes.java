package dev.skep.formats.parquet.types;

import static dev.skep.functions.time.Times.MICROS_PER_DAY;
import static dev.skep.functions.time.Times.MICROS_PER_MILLI;
import static dev.skep.functions.time.Times.NANOS_PER_MICRO;

import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.LongVector;
import dev.skep.formats.parquet.encoding.Words;
import dev.skep.formats.schema.Conversion;
import dev.skep.functions.time.HybridCalendar;
import dev.skep.functions.time.ZoneOffsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;

/// Turns stored dates and timestamps into the proleptic, zoneless values of vectors.
public final class StoredTimes {
  /// The Julian day number of 1 January 1970.
  public static final int EPOCH_JULIAN_DAY = 2_440_588;

  private StoredTimes() {}

  public static FlatVector fromHybridDays(FlatVector stored) {
    long[] days = ((LongVector) stored).values();
    long signs = 0;
    for (int i = 0; i < stored.size(); i++) {
      signs |= days[i] - HybridCalendar.FIRST_GREGORIAN_DAY;
    }
    return signs >= 0 ? stored : map(stored, HybridCalendar::toProleptic);
  }

  static FlatVector fromMillis(FlatVector stored) {
    return map(stored, millis -> millis * MICROS_PER_MILLI);
  }

  static FlatVector fromNanos(FlatVector stored) {
    LongBuilder out = new LongBuilder(stored.size());
    long[] nanos = ((LongVector) stored).values();
    for (int i = 0; i < stored.size(); i++) {
      appendNanos(0, nanos[i], out);
    }
    return out.build();
  }

  /// Nanoseconds of the day, then the Julian day number.
  static FlatVector fromInt96(FlatVector stored, boolean hybrid) {
    BytesVector bytes = (BytesVector) stored;
    LongBuilder out = new LongBuilder(stored.size());
    for (int i = 0; i < stored.size(); i++) {
      int start = bytes.starts()[i];
      long day = (long) Words.getInt(bytes.data(), start + Long.BYTES) - EPOCH_JULIAN_DAY;
      appendNanos(
          (hybrid ? HybridCalendar.toProleptic(day) : day) * MICROS_PER_DAY,
          Words.getLong(bytes.data(), start),
          out);
    }
    return out.build();
  }

  /// Shows instants as the clocks of a zone did.
  static Conversion toWallClock(ZoneId zone, boolean legacyOffsets) {
    if (zone.normalized().equals(ZoneOffset.UTC)) {
      return Conversion.NONE;
    }
    TimeZone legacy = TimeZone.getTimeZone(zone);
    LongUnaryOperator toLocal =
        legacyOffsets
            ? micros ->
                micros
                    + legacy.getOffset(Math.floorDiv(micros, MICROS_PER_MILLI)) * MICROS_PER_MILLI
            : new ZoneOffsets(zone)::toLocal;
    return instants -> map(instants, toLocal);
  }

  private static void appendNanos(long micros, long nanos, LongBuilder out) {
    out.append(
        micros + Math.floorDiv(nanos, NANOS_PER_MICRO), Math.floorMod(nanos, NANOS_PER_MICRO));
  }

  static LongVector map(FlatVector stored, LongUnaryOperator change) {
    LongVector longs = (LongVector) stored;
    long[] changed = new long[longs.size()];
    for (int i = 0; i < changed.length; i++) {
      changed[i] = change.applyAsLong(longs.values()[i]);
    }
    return new LongVector(changed.length, changed, longs.extensions(), longs.nulls());
  }
}
