package dev.skep.functions.time;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.DATE;
import static dev.skep.columns.type.Primitive.TIMESTAMP;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.Wide;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.Prepared;
import dev.skep.functions.text.ZoneNames;
import dev.skep.functions.typing.Parameters;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/// The present moment, and moves between clocks and calendars.
public final class ClockFunctions implements FunctionFamily {
  public interface InZone {
    void apply(Wide time, Bytes zone, LongBuilder out);
  }

  @Override
  public String title() {
    return "Clocks and time zones";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "current_date",
                "current_date",
                "The date on the session's clock when the statement began."),
            call -> constant(call, DATE, now(call).toLocalDate())),
        new Scalar(
            Help.of(
                "current_timestamp",
                "current_timestamp",
                "The time on the session's clock when the statement began."),
            call -> constant(call, TIMESTAMP, now(call))),
        new Scalar(
            Help.of(
                "from_utc_timestamp",
                "from_utc_timestamp(timestamp, zone)",
                "What the zone's clock shows when it is `timestamp` in UTC. An unknown zone counts as UTC."),
            call ->
                inZone(
                    call,
                    zones ->
                        (time, zone, out) ->
                            out.append(zones.of(zone).toLocal(time.value()), time.extension()))),
        new Scalar(
            Help.of(
                "to_utc_timestamp",
                "to_utc_timestamp(timestamp, zone)",
                "The time in UTC when the zone's clock shows `timestamp`. An unknown zone counts as UTC."),
            call ->
                inZone(
                    call,
                    zones ->
                        (time, zone, out) ->
                            out.append(zones.of(zone).toInstant(time.value()), time.extension()))),
        new Scalar(
            Help.of(
                "to_epoch_milli",
                "to_epoch_milli(timestamp)",
                "The milliseconds since 1970 began. A timestamp with no zone is taken to be in UTC."),
            call ->
                BoundScalar.strict(
                    Parameters.of(call, 1, TimeParameters::anyTimestamp),
                    BIGINT,
                    () ->
                        Kernel.loop(
                            LongUnaryOperator.class,
                            micros -> Math.floorDiv(micros, Times.MICROS_PER_MILLI)))),
        new Scalar(
            Help.of(
                "datetime_legacy_hybrid_calendar",
                "datetime_legacy_hybrid_calendar(time)",
                "The same day of a date or timestamp, as the calendar that is Julian before 15 October 1582 names it."),
            ClockFunctions::bindHybrid));
  }

  static BoundScalar constant(CallSite call, DataType type, Object value) {
    call.requireArity(0);
    FlatVector vector = Values.toVector(type, List.of(value));
    return BoundScalar.strict(List.of(), type, () -> (_, size) -> new ConstantVector(size, vector));
  }

  private static LocalDateTime now(CallSite call) {
    return LocalDateTime.ofInstant(call.context().now(), call.context().zone());
  }

  private static BoundScalar inZone(CallSite call, Function<Prepared<ZoneOffsets>, InZone> body) {
    return BoundScalar.strict(
        Parameters.of(call, 2, ClockFunctions::timestampOrNumber, Parameters::onlyText),
        TIMESTAMP,
        () -> {
          ZoneNames names = new ZoneNames(name -> Optional.of(zoneOrUtc(name)));
          return Kernel.loop(
              InZone.class,
              body.apply(new Prepared<>(name -> Objects.requireNonNull(names.find(name)))));
        });
  }

  private static DataType timestampOrNumber(CallSite call, int index) {
    return call.type(index).isNumeric() ? TIMESTAMP : TimeParameters.timestamp(call, index);
  }

  /// `TimeZone` knows forms such as `GMT+830`, which `ZoneId` does not, and takes all else for UTC.
  private static ZoneId zoneOrUtc(String name) {
    try {
      return ZoneId.of(name, ZoneId.SHORT_IDS);
    } catch (DateTimeException _) {
      int seconds = TimeZone.getTimeZone(name).getRawOffset() / 1000;
      return ZoneOffset.ofTotalSeconds(
          Math.abs(seconds) <= ZoneOffset.MAX.getTotalSeconds() ? seconds : 0);
    }
  }

  private static BoundScalar bindHybrid(CallSite call) {
    call.requireArity(1);
    if (call.type(0) == DATE) {
      return BoundScalar.strict(
          List.of(DATE),
          DATE,
          () -> Kernel.loop(LongUnaryOperator.class, HybridCalendar::toProleptic));
    }
    return BoundScalar.strict(
        Parameters.of(call, 1, TimeParameters::timestamp),
        TIMESTAMP,
        () ->
            Kernel.loop(
                Bodies.WideToWide.class,
                (time, out) ->
                    out.append(
                        HybridCalendar.toProleptic(Times.date(time.value())) * Times.MICROS_PER_DAY
                            + Times.timeOfDay(time.value()),
                        time.extension())));
  }
}
