package dev.skep.functions.time;

import static dev.skep.columns.type.Primitive.DATE;
import static dev.skep.columns.type.Primitive.INT;
import static dev.skep.columns.type.Primitive.INTERVAL_DAY_TIME;
import static dev.skep.columns.type.Primitive.INTERVAL_YEAR_MONTH;
import static dev.skep.columns.type.Primitive.TIMESTAMP;
import static dev.skep.columns.type.Primitive.TIMESTAMP_LOCAL_ZONE;
import static dev.skep.columns.type.Primitive.VOID;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.Wide;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Coercions;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/// `+` and `-` on dates, timestamps and intervals. A result beyond its type's range is NULL.
public final class TimeArithmetic {
  /// Appends a time moved by a number of whole units.
  public interface Shift {
    void apply(Wide time, long amount, LongBuilder out);
  }

  /// Appends a date moved by a number of whole units.
  public interface DateShift {
    void apply(long date, long amount, LongBuilder out);
  }

  private static final long MAX_MICROS = Times.MAX_SECONDS * Times.MICROS_PER_SECOND;
  private static final long MAX_DAYS = MAX_MICROS / Times.MICROS_PER_DAY;

  /// Few enough that the calendar's arithmetic is right for any date moved by them.
  private static final long MAX_MONTHS = 100_000L * Dates.MONTHS_PER_YEAR;

  private TimeArithmetic() {}

  public static boolean appliesTo(CallSite call) {
    return call.types().stream()
        .anyMatch(type -> Coercions.isTime(type) || Coercions.isInterval(type));
  }

  /// @param sign 1 for `+`, -1 for `-`
  public static BoundScalar bind(CallSite call, int sign) {
    DataType left = call.type(0);
    DataType right = call.type(1);
    if (left == VOID || right == VOID) {
      return bind(
          call,
          sign,
          left == VOID ? partnerOf(right, sign) : left,
          right == VOID ? partnerOf(left, 1) : right);
    }
    return bind(call, sign, left, right);
  }

  private static BoundScalar bind(CallSite call, int sign, DataType left, DataType right) {
    if (Coercions.isInterval(left) && left == right) {
      return BoundScalar.strict(
          List.of(left, right),
          left,
          () -> left == INTERVAL_DAY_TIME ? sum(sign) : sumOfMonths(sign));
    }
    if (Coercions.isTime(left) && Coercions.isTime(right) && sign < 0) {
      DataType type =
          left == TIMESTAMP_LOCAL_ZONE || right == TIMESTAMP_LOCAL_ZONE
              ? TIMESTAMP_LOCAL_ZONE
              : TIMESTAMP;
      return BoundScalar.strict(List.of(type, type), INTERVAL_DAY_TIME, () -> sum(sign));
    }
    if (Coercions.isTime(right) && sign > 0) {
      return swapped(move(call, right, left, sign));
    }
    return move(call, left, right, sign);
  }

  /// The type that a bare NULL takes beside another.
  private static DataType partnerOf(DataType type, int sign) {
    return Coercions.isInterval(type) || sign < 0 ? type : INT;
  }

  private static BoundScalar move(CallSite call, DataType time, DataType amount, int sign) {
    if (Coercions.isTime(time) && amount == INTERVAL_DAY_TIME) {
      DataType type = time == DATE ? TIMESTAMP : time;
      return BoundScalar.strict(List.of(type, amount), type, () -> sum(sign));
    }
    if (Coercions.isTime(time) && amount == INTERVAL_YEAR_MONTH) {
      ZoneId zone = time == TIMESTAMP_LOCAL_ZONE ? call.context().zone() : ZoneOffset.UTC;
      return BoundScalar.strict(
          List.of(time, amount),
          time,
          () -> time == DATE ? dateByMonths(sign) : timeByMonths(sign, zone));
    }
    if (Coercions.isTime(time) && amount.isIntegral()) {
      return BoundScalar.strict(
          List.of(time, amount), time, () -> time == DATE ? dateByDays(sign) : timeByDays(sign));
    }
    throw call.wrong(
        "a date or timestamp moves by an interval or a number of days, and an interval by another of its kind");
  }

  private static BoundScalar swapped(BoundScalar bound) {
    return BoundScalar.strict(
        bound.parameters().reversed(),
        bound.result(),
        () -> {
          Kernel kernel = bound.kernel().get();
          return (arguments, size) -> kernel.apply(new Vector[] {arguments[1], arguments[0]}, size);
        });
  }

  static Kernel dateByDays(int sign) {
    return Kernel.loop(
        DateShift.class,
        (date, days, out) -> {
          long moved = date + sign * days;
          if (moved >= -MAX_DAYS && moved <= MAX_DAYS) {
            out.append(moved);
          } else {
            out.appendNull();
          }
        });
  }

  /// Whether a date can be moved by so many months, and stay within range.
  static boolean canMove(long date, long months) {
    return Math.abs(months) <= MAX_MONTHS && Math.abs(date) + Math.abs(months) * 31 < MAX_DAYS;
  }

  private static Kernel dateByMonths(int sign) {
    return Kernel.loop(
        DateShift.class,
        (date, months, out) -> {
          if (canMove(date, months)) {
            out.append(Dates.plusMonths(date, sign * months));
          } else {
            out.appendNull();
          }
        });
  }

  private static Kernel timeByDays(int sign) {
    return Kernel.loop(
        Shift.class,
        (time, days, out) -> {
          if (days >= -MAX_DAYS && days <= MAX_DAYS) {
            appendSum(time.value(), sign * days * Times.MICROS_PER_DAY, time.extension(), out);
          } else {
            out.appendNull();
          }
        });
  }

  private static Kernel timeByMonths(int sign, ZoneId zone) {
    ZoneOffsets clock = new ZoneOffsets(zone);
    return Kernel.loop(
        Shift.class,
        (time, months, out) -> {
          long local = clock.toLocal(time.value());
          if (canMove(Times.date(local), months)) {
            out.append(clock.toInstant(Times.plusMonths(local, sign * months)), time.extension());
          } else {
            out.appendNull();
          }
        });
  }

  private static Kernel sumOfMonths(int sign) {
    return Kernel.loop(
        DateShift.class,
        (left, right, out) -> {
          long months = left + sign * right;
          if (months == (int) months) {
            out.append(months);
          } else {
            out.appendNull();
          }
        });
  }

  /// For any two values that are held as microseconds and nanoseconds.
  private static Kernel sum(int sign) {
    return Kernel.loop(
        Bodies.WidesToWide.class,
        (left, right, out) -> {
          long nanos = left.extension() + sign * right.extension();
          long carry = nanos < 0 ? -1 : nanos >= Times.NANOS_PER_MICRO ? 1 : 0;
          appendSum(
              left.value() + carry,
              sign * right.value(),
              nanos - carry * Times.NANOS_PER_MICRO,
              out);
        });
  }

  private static void appendSum(long left, long right, long extension, LongBuilder out) {
    long sum = left + right;
    boolean overflows = ((left ^ sum) & (right ^ sum)) < 0;
    if (overflows || sum < -MAX_MICROS || sum > MAX_MICROS) {
      out.appendNull();
    } else {
      out.append(sum, extension);
    }
  }
}
