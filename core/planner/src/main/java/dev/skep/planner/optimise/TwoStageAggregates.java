package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression.Coalesce;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.plan.AggregateCall;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Aggregates computed over fine groups first, and then over unions of those groups.
///
/// @param results the original columns, from the columns of `second`
record TwoStageAggregates(
    List<Assignment<AggregateCall>> first,
    List<Assignment<AggregateCall>> second,
    List<Assignment<Expression>> results) {

  /// So many more digits in a quotient make rounding it twice the same as rounding it once.
  private static final int GUARD_DIGITS = 10;

  /// Null if some aggregate cannot be computed so.
  static @Nullable TwoStageAggregates of(
      List<Assignment<AggregateCall>> aggregates, RewriteContext context) {
    TwoStageAggregates stages =
        new TwoStageAggregates(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Assignment<AggregateCall> aggregate : aggregates) {
      AggregateCall call = aggregate.value();
      Expression result = call.distinct() ? null : stages.split(call, context);
      if (result == null) {
        return null;
      }
      stages.results.add(
          new Assignment<>(aggregate.column(), RewriteContext.cast(result, call.type())));
    }
    return stages;
  }

  private @Nullable Expression split(AggregateCall call, RewriteContext context) {
    Expression[] arguments = call.arguments().toArray(Expression[]::new);
    return switch (call.function()) {
      case "sum", "min", "max" -> stage(call.function(), call.function(), context, arguments);
      case "count" ->
          new Coalesce(
              List.of(
                  stage("count", "sum", context, arguments), new Literal(Primitive.BIGINT, 0L)));
      case "avg" -> average(arguments[0], call.type(), context);
      default -> null;
    };
  }

  private @Nullable Expression average(Expression value, DataType type, RewriteContext context) {
    if (!value.type().isNumeric()) {
      return null;
    }
    Expression sum =
        stage(
            "sum",
            "sum",
            context,
            type == Primitive.DOUBLE ? RewriteContext.cast(value, type) : value);
    Expression quotient = context.call("/", sum, stage("count", "sum", context, value));
    boolean exact =
        !(type instanceof DecimalType wanted)
            || (quotient.type() instanceof DecimalType found
                && found.scale() >= wanted.scale() + GUARD_DIGITS);
    return exact ? quotient : null;
  }

  private Expression stage(
      String function, String combiner, RewriteContext context, Expression... arguments) {
    Assignment<AggregateCall> partial = context.aggregate(function, arguments);
    first.add(partial);
    second.add(context.aggregate(combiner, partial.column()));
    return RewriteContext.cast(second.getLast().column(), partial.column().type());
  }
}
