package dev.skep.functions.time;

import static dev.skep.columns.type.Primitive.DATE;
import static dev.skep.columns.type.Primitive.INT;
import static dev.skep.columns.type.Primitive.TIMESTAMP;
import static dev.skep.columns.type.Primitive.TIMESTAMP_LOCAL_ZONE;
import static dev.skep.columns.type.Primitive.VOID;

import dev.skep.columns.type.DataType;
import dev.skep.functions.CallSite;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;

/// The rules for arguments of the date functions, to use with [Parameters#of].
final class TimeParameters {
  private TimeParameters() {}

  /// DATE, from text or any point in time.
  static DataType date(CallSite call, int index) {
    requirePointInTime(call, index);
    return DATE;
  }

  /// TIMESTAMP, from text or any point in time.
  static DataType timestamp(CallSite call, int index) {
    requirePointInTime(call, index);
    return TIMESTAMP;
  }

  /// An instant, from text or any point in time on the session's clock.
  static DataType instant(CallSite call, int index) {
    requirePointInTime(call, index);
    return TIMESTAMP_LOCAL_ZONE;
  }

  /// Either kind of timestamp as it is, or TIMESTAMP from text or a date.
  static DataType anyTimestamp(CallSite call, int index) {
    return call.type(index) == TIMESTAMP_LOCAL_ZONE ? TIMESTAMP_LOCAL_ZONE : timestamp(call, index);
  }

  /// INT, from any integer.
  static DataType count(CallSite call, int index) {
    Parameters.integral(call, index);
    return INT;
  }

  private static void requirePointInTime(CallSite call, int index) {
    DataType type = call.type(index);
    if (!Coercions.isTime(type) && !type.isText() && type != VOID) {
      throw Parameters.mustBe(call, index, "a date, a timestamp or text");
    }
  }
}
