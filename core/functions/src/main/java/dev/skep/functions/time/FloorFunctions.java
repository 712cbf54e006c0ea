package dev.skep.functions.time;

import static dev.skep.columns.type.Primitive.INTERVAL_DAY_TIME;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.columns.type.Primitive.TIMESTAMP_LOCAL_ZONE;
import static dev.skep.functions.time.Times.MICROS_PER_DAY;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.LongVector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.math.Truncation;
import dev.skep.functions.string.Prepared;
import dev.skep.functions.typing.Parameters;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.LongUnaryOperator;

/// The functions that go back to the start of a period.
public final class FloorFunctions implements FunctionFamily {
  public interface Windowing {
    void apply(long time, long length, long origin, LongBuilder out);
  }

  private enum Period {
    YEAR,
    QUARTER,
    MONTH,
    UNKNOWN
  }

  @Override
  public String title() {
    return "Starts of periods";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        floor("year", time -> Dates.startOfYear(Times.date(time)) * MICROS_PER_DAY),
        floor("quarter", time -> Dates.startOfQuarter(Times.date(time)) * MICROS_PER_DAY),
        floor("month", time -> Dates.startOfMonth(Times.date(time)) * MICROS_PER_DAY),
        floor("week", time -> Dates.startOfWeek(Times.date(time)) * MICROS_PER_DAY),
        floor("day", time -> time - Times.timeOfDay(time)),
        floor("hour", time -> time - Math.floorMod(time, Times.MICROS_PER_HOUR)),
        floor("minute", time -> time - Math.floorMod(time, Times.MICROS_PER_MINUTE)),
        floor("second", time -> time - Math.floorMod(time, Times.MICROS_PER_SECOND)),
        new Scalar(
            Help.of(
                "trunc",
                "trunc(date, unit) or trunc(number[, digits])",
                "The first day, as text, of a date's year (`YEAR`, `YYYY`, `YY`), quarter (`QUARTER`, `Q`) or month (`MONTH`, `MON`, `MM`); any other unit gives NULL. Or a number cut toward zero after so many decimals."),
            call ->
                call.arity() > 0 && call.type(0).isNumeric()
                    ? Truncation.bind(call)
                    : bindTrunc(call)),
        new Scalar(
            Help.of(
                "tumbling_window",
                "tumbling_window(timestamp, length[, origin])",
                "The start of the window that holds a time, when windows of one length follow one another from `origin`, or from the start of 1970."),
            FloorFunctions::bindWindow));
  }

  private static Scalar floor(String unit, LongUnaryOperator body) {
    return new Scalar(
        Help.of(
            "floor_" + unit,
            "floor_%s(timestamp)".formatted(unit),
            "The start of a time's %s. Also `FLOOR(timestamp TO %s)`."
                .formatted(unit, unit.toUpperCase(Locale.ROOT))),
        call -> {
          DataType type = Parameters.of(call, 1, TimeParameters::anyTimestamp).getFirst();
          return BoundScalar.strict(
              List.of(type),
              type,
              () ->
                  Kernel.loop(
                      LongUnaryOperator.class,
                      type == TIMESTAMP_LOCAL_ZONE ? onClock(call.context().zone(), body) : body));
        });
  }

  private static LongUnaryOperator onClock(ZoneId zone, LongUnaryOperator floor) {
    ZoneOffsets clock = new ZoneOffsets(zone);
    return instant -> {
      long local = clock.toLocal(instant);
      long start = floor.applyAsLong(local);
      // An hour that the clock shows twice has two starts; this one has the instant's own offset.
      long sameOffset = start - (local - instant);
      return clock.toLocal(sameOffset) == start ? sameOffset : clock.toInstant(start);
    };
  }

  private static BoundScalar bindTrunc(CallSite call) {
    return BoundScalar.strict(
        Parameters.of(call, 2, TimeParameters::date, Parameters::onlyText),
        STRING,
        () -> {
          Prepared<Period> periods = new Prepared<>(FloorFunctions::period);
          return Kernel.loop(
              DateFunctions.DateAndWord.class,
              (date, unit, out) -> {
                switch (periods.of(unit)) {
                  case YEAR -> DateFunctions.append(Dates.startOfYear(date), out);
                  case QUARTER -> DateFunctions.append(Dates.startOfQuarter(date), out);
                  case MONTH -> DateFunctions.append(Dates.startOfMonth(date), out);
                  case UNKNOWN -> out.appendNull();
                }
              });
        });
  }

  private static Period period(Bytes unit) {
    return switch (unit.toString()) {
      case "YEAR", "YYYY", "YY" -> Period.YEAR;
      case "QUARTER", "Q" -> Period.QUARTER;
      case "MONTH", "MON", "MM" -> Period.MONTH;
      default -> Period.UNKNOWN;
    };
  }

  private static BoundScalar bindWindow(CallSite call) {
    call.requireArity(2, 3);
    DataType type = TimeParameters.anyTimestamp(call, 0);
    if (call.type(1) != INTERVAL_DAY_TIME) {
      throw Parameters.mustBe(call, 1, "an interval of days or less");
    }
    Windowing body =
        (time, length, origin, out) -> {
          if (length > 0) {
            out.append(
                time
                    - Math.floorMod(
                        Math.floorMod(time, length) - Math.floorMod(origin, length), length));
          } else {
            out.appendNull();
          }
        };
    return BoundScalar.strict(
        Parameters.of(
            call,
            2,
            TimeParameters::anyTimestamp,
            Parameters::any,
            (site, index) -> {
              TimeParameters.anyTimestamp(site, index);
              return type;
            }),
        type,
        () -> Kernel.withDefault(2, LongVector.of(0), Kernel.loop(Windowing.class, body)));
  }
}
