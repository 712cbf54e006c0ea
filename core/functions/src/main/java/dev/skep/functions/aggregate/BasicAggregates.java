package dev.skep.functions.aggregate;

import static dev.skep.columns.type.Primitive.*;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Aggregate;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.util.Arrays;
import java.util.List;

/// Counts, sums, averages and extremes.
public final class BasicAggregates implements FunctionFamily {
  private static final int EXTRA_SUM_DIGITS = 10;

  @Override
  public String title() {
    return "Aggregates";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Aggregate(
            Help.of(
                "count",
                "count(*), count([DISTINCT] a, ...)",
                "The number of rows, or of those in which no argument is NULL."),
            call -> new BoundAggregate(call.types(), BIGINT, BIGINT, false, Count::new)),
        new Aggregate(
            Help.of(
                "sum",
                "sum(number)",
                "The sum of the values that are not NULL, or NULL if there are none. Integers give a BIGINT, which wraps around; decimals gain ten digits and are NULL on overflow. Text that is not a number counts as zero."),
            BasicAggregates::bindSum),
        new Aggregate(
            Help.of(
                "avg",
                "avg(number)",
                "The mean of the values that are not NULL. Decimals gain four digits after the point; other numbers give a DOUBLE."),
            call -> Average.bind(summand(call))),
        new Aggregate(
            Help.of("min", "min(a)", "The least value that is not NULL."),
            call -> bindExtreme(call, false)),
        new Aggregate(
            Help.of("max", "max(a)", "The greatest value that is not NULL."),
            call -> bindExtreme(call, true)),
        new Aggregate(
            Help.of("$any", "$any(a)", "One of the values, and NULL only if all are."),
            call -> {
              call.requireArity(1);
              DataType type = call.type(0);
              return new BoundAggregate(
                  List.of(type), type, type, false, () -> ChosenValue.first(type));
            }));
  }

  /// DOUBLE, from a number, text or a timestamp, which counts as seconds.
  static DataType measure(CallSite call, int index) {
    return call.type(index) == TIMESTAMP ? DOUBLE : Parameters.real(call, index);
  }

  private static DataType summand(CallSite call) {
    call.requireArity(1);
    return Coercions.isExact(call.type(0)) ? call.type(0) : measure(call, 0);
  }

  private static BoundAggregate bindSum(CallSite call) {
    DataType input = summand(call);
    if (call.type(0).isText()) {
      return new BoundAggregate(
          call.types(),
          DOUBLE,
          DOUBLE,
          false,
          () -> new Prepared(new DoubleTotal(), textOrZero(call)));
    }
    if (input instanceof DecimalType(int precision, int scale)) {
      DataType result =
          new DecimalType(Math.min(precision + EXTRA_SUM_DIGITS, DecimalType.MAX_PRECISION), scale);
      DataType state = new DecimalType(DecimalType.MAX_PRECISION, scale);
      return new BoundAggregate(List.of(input), result, state, false, () -> new ExactTotal(result));
    }
    return input == DOUBLE
        ? new BoundAggregate(List.of(input), DOUBLE, DOUBLE, false, DoubleTotal::new)
        : new BoundAggregate(List.of(input), BIGINT, BIGINT, false, () -> new ExactTotal(BIGINT));
  }

  /// Hive's sum counts text that is not a number as zero, where a cast gives NULL.
  private static Kernel textOrZero(CallSite call) {
    Kernel cast = Casts.kernel(call.type(0), DOUBLE, call.context());
    return (arguments, size) -> {
      Vector numbers = cast.apply(arguments, size);
      if (!numbers.mayHaveNulls()) {
        return numbers;
      }
      double[] values = new double[size];
      Arrays.setAll(values, row -> numbers.isNull(row) ? 0 : numbers.getDouble(row));
      return new DoubleVector(size, values, Rows.nullsOf(arguments[0]));
    };
  }

  private static BoundAggregate bindExtreme(CallSite call, boolean greatest) {
    call.requireArity(1);
    DataType type = call.type(0);
    if (!Coercions.isOrdered(type)) {
      throw call.wrong("maps have no order");
    }
    boolean inWords = type.layout() == Layout.LONG || type.layout() == Layout.DOUBLE;
    return new BoundAggregate(
        List.of(type),
        type,
        type,
        false,
        () -> inWords ? new WordExtreme(type, greatest) : ChosenValue.extreme(type, greatest));
  }
}
