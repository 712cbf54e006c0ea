package dev.skep.functions.time;

import static dev.skep.columns.type.Primitive.INT;
import static dev.skep.columns.type.Primitive.INTERVAL_DAY_TIME;
import static dev.skep.columns.type.Primitive.INTERVAL_YEAR_MONTH;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.function.LongUnaryOperator;

/// The functions that take one field out of a date, a timestamp or an interval.
public final class FieldFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Fields of dates and times";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "year",
                "year(date)",
                "The year of a date, or the whole years of an interval. Also `EXTRACT(YEAR FROM date)`, as for the other fields."),
            call ->
                takes(call, INTERVAL_YEAR_MONTH)
                    ? field(INTERVAL_YEAR_MONTH, months -> months / Dates.MONTHS_PER_YEAR)
                    : ofDate(call, Dates::year)),
        new Scalar(
            Help.of("quarter", "quarter(date)", "The quarter of the year, 1 to 4."),
            call -> ofDate(call, Dates::quarter)),
        new Scalar(
            Help.of(
                "month",
                "month(date)",
                "The month, 1 to 12, or an interval's months beyond its whole years."),
            call ->
                takes(call, INTERVAL_YEAR_MONTH)
                    ? field(INTERVAL_YEAR_MONTH, months -> months % Dates.MONTHS_PER_YEAR)
                    : ofDate(call, Dates::month)),
        new Scalar(
            Help.of(
                "weekofyear",
                "weekofyear(date)",
                "The ISO week, 1 to 53. A week starts on Monday and belongs to the year of its Thursday."),
            call -> ofDate(call, Dates::isoWeek)),
        new Scalar(
            Help.of(
                "day dayofmonth",
                "day(date)",
                "The day of the month, or the whole days of an interval."),
            call ->
                takes(call, INTERVAL_DAY_TIME)
                    ? field(INTERVAL_DAY_TIME, micros -> micros / Times.MICROS_PER_DAY)
                    : ofDate(call, Dates::dayOfMonth)),
        new Scalar(
            Help.of(
                "dayofweek",
                "dayofweek(date)",
                "The day of the week, from 1 for Sunday to 7 for Saturday."),
            call -> ofDate(call, date -> Dates.isoDayOfWeek(date + 1))),
        new Scalar(
            Help.of(
                "hour",
                "hour(timestamp)",
                "The hour, 0 to 23, or an interval's hours beyond its whole days."),
            call -> ofClock(call, Times::hour, micros -> micros / Times.MICROS_PER_HOUR % 24)),
        new Scalar(
            Help.of(
                "minute",
                "minute(timestamp)",
                "The minute, 0 to 59, of a timestamp or an interval."),
            call -> ofClock(call, Times::minute, micros -> micros / Times.MICROS_PER_MINUTE % 60)),
        new Scalar(
            Help.of(
                "second",
                "second(timestamp)",
                "The whole second, 0 to 59, of a timestamp or an interval."),
            call -> ofClock(call, Times::second, micros -> micros / Times.MICROS_PER_SECOND % 60)));
  }

  private static boolean takes(CallSite call, DataType type) {
    return call.types().equals(List.of(type));
  }

  private static BoundScalar ofDate(CallSite call, LongUnaryOperator body) {
    return field(Parameters.of(call, 1, TimeParameters::date).getFirst(), body);
  }

  private static BoundScalar ofClock(
      CallSite call, LongUnaryOperator ofTime, LongUnaryOperator ofInterval) {
    if (call.arity() == 1 && call.type(0).isText()) {
      return BoundScalar.strict(
          List.of(Primitive.STRING),
          INT,
          () -> new ClockParser().kernel().andThen(Kernel.loop(LongUnaryOperator.class, ofTime)));
    }
    return takes(call, INTERVAL_DAY_TIME)
        ? field(INTERVAL_DAY_TIME, ofInterval)
        : field(Parameters.of(call, 1, TimeParameters::timestamp).getFirst(), ofTime);
  }

  private static BoundScalar field(DataType parameter, LongUnaryOperator body) {
    return BoundScalar.strict(
        List.of(parameter), INT, () -> Kernel.loop(LongUnaryOperator.class, body));
  }
}
