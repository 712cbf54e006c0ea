package dev.skep.functions.time;

import static dev.skep.columns.type.Primitive.DATE;
import static dev.skep.columns.type.Primitive.INT;

import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.function.LongBinaryOperator;

/// The functions that move along the calendar.
public final class DateFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Calendar arithmetic";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "to_date",
                "to_date(timestamp)",
                "The date of a timestamp, or of text that starts with one."),
            call ->
                BoundScalar.strict(
                    Parameters.of(call, 1, TimeParameters::date),
                    DATE,
                    () -> (arguments, _) -> arguments[0])),
        new Scalar(
            Help.of("date_add", "date_add(date, days)", "The date so many days later."),
            call -> moveByDays(call, 1)),
        new Scalar(
            Help.of("date_sub", "date_sub(date, days)", "The date so many days earlier."),
            call -> moveByDays(call, -1)),
        new Scalar(
            Help.of(
                "datediff",
                "datediff(end, start)",
                "The days from `start` to `end`. Times of day do not count."),
            call ->
                BoundScalar.strict(
                    Parameters.of(call, 2, TimeParameters::date, TimeParameters::date),
                    INT,
                    () -> Kernel.loop(LongBinaryOperator.class, (end, start) -> end - start))));
  }

  private static BoundScalar moveByDays(CallSite call, int sign) {
    return BoundScalar.strict(
        Parameters.of(call, 2, TimeParameters::date, TimeParameters::count),
        DATE,
        () -> TimeArithmetic.dateByDays(sign));
  }
}
