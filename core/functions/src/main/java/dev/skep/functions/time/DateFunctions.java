package dev.skep.functions.time;

import dev.skep.columns.type.Primitive;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Kernel;
import java.util.List;
import java.util.function.LongUnaryOperator;

/// The functions on dates, timestamps and intervals.
public final class DateFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Dates and times";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new FunctionDefinition.Scalar(
            Help.of("year", "year(date)", "The year of a date."),
            call -> {
              call.requireArity(1);
              return BoundScalar.strict(
                  List.of(Primitive.DATE),
                  Primitive.INT,
                  () -> Kernel.loop(LongUnaryOperator.class, Dates::year));
            }));
  }
}
