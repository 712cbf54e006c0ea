package dev.skep.engine.aggregate;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.StructType;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expressions;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.FunctionRegistry;
import java.util.List;

/// Binds the aggregate calls of groupings and windows.
public final class Aggregates {
  private Aggregates() {}

  public static BoundAggregate bind(
      String function, List<Expression> arguments, boolean distinct, FunctionContext context) {
    BoundAggregate plain =
        FunctionRegistry.builtIn()
            .bindAggregate(Expressions.callSite(function, arguments, context));
    if (!distinct && !plain.distinct()) {
      return plain;
    }
    StructType values = StructType.anonymous(Expressions.types(arguments));
    return new BoundAggregate(
        plain.parameters(),
        plain.result(),
        new ArrayType(values),
        plain.orderSensitive(),
        () -> new DistinctAccumulator(values.types(), plain.accumulator().get()));
  }
}
