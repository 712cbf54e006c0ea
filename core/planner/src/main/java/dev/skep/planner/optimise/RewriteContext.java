package dev.skep.planner.optimise;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Call;
import dev.skep.engine.expression.Expression.Cast;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.engine.plan.SortKey;
import dev.skep.engine.plan.WindowCall;
import dev.skep.functions.Accumulator;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.FunctionRegistry;
import dev.skep.planner.logical.ColumnAllocator;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Window;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.List;

/// What rewrites use to make columns and calls for one statement.
public record RewriteContext(ColumnAllocator allocator, FunctionContext functions) {
  public Column allocate(String name, DataType type) {
    return allocator.allocate(name, type);
  }

  public List<Column> copiesOf(List<Column> columns) {
    return Plans.map(columns, allocator::copyOf);
  }

  /// The expression itself if it is a column, else a new column that is added to `computed`.
  public Column columnFor(Expression value, List<Assignment<Expression>> computed) {
    if (value instanceof Column column) {
      return column;
    }
    Column column = allocate("expression", value.type());
    computed.add(new Assignment<>(column, value));
    return column;
  }

  /// A call of a scalar function, with the casts that its arguments need.
  public Expression call(String function, Expression... arguments) {
    List<Expression> given = List.of(arguments);
    BoundScalar bound =
        FunctionRegistry.builtIn().bindScalar(Expressions.callSite(function, given, functions));
    return new Call(function, casts(given, bound.parameters()), bound.result());
  }

  /// A new column that is an aggregate of the arguments.
  public Assignment<AggregateCall> aggregate(String function, Expression... arguments) {
    List<Expression> given = List.of(arguments);
    BoundAggregate bound =
        FunctionRegistry.builtIn().bindAggregate(Expressions.callSite(function, given, functions));
    return new Assignment<>(
        allocate(function, bound.result()),
        new AggregateCall(function, casts(given, bound.parameters()), false, bound.result()));
  }

  public BoundAggregate bind(AggregateCall call) {
    return FunctionRegistry.builtIn()
        .bindAggregate(Expressions.callSite(call.function(), call.arguments(), functions));
  }

  /// What an aggregate gives for no rows.
  public Literal emptyResult(AggregateCall call) {
    Accumulator accumulator = bind(call).accumulator().get();
    accumulator.ensureGroups(1);
    return new Literal(call.type(), Values.get(call.type(), accumulator.result(new int[1], 1), 0));
  }

  /// Whether a NULL in any argument makes the call NULL.
  public boolean isStrict(Call call) {
    return FunctionRegistry.builtIn()
        .bindScalar(Expressions.callSite(call.function(), call.arguments(), functions))
        .strict();
  }

  /// Adds the BIGINT column `number`, which counts the rows of each partition from 1.
  public static Window numberRows(
      LogicalPlan input, List<Column> partitionBy, List<SortKey> orderBy, Column number) {
    WindowCall count =
        new WindowCall(
            "count",
            List.of(),
            false,
            false,
            new WindowCall.Frame(false, null, 0L),
            Primitive.BIGINT);
    return new Window(
        input, Plans.distinct(partitionBy), orderBy, List.of(new Assignment<>(number, count)));
  }

  public static Expression cast(Expression value, DataType type) {
    return value.type().equals(type) ? value : new Cast(value, type);
  }

  private static List<Expression> casts(List<Expression> values, List<DataType> types) {
    List<Expression> cast = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      cast.add(cast(values.get(i), types.get(i)));
    }
    return cast;
  }
}
