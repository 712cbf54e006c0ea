package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.LogicalPlan.Limit;
import dev.skep.planner.logical.LogicalPlan.Shared;
import dev.skep.planner.logical.NodeExpressions;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Gives the rows of a plan several times, each time under other column ids.
public final class Copies {
  private final LogicalPlan original;
  private final Set<Column> free;
  private final RewriteContext context;

  /// @param columns for each column of the original, the one that stands for it here
  public record Copy(LogicalPlan plan, Map<Column, Column> columns) {
    public Expression translate(Expression expression) {
      return Expressions.mapColumns(expression, column -> columns.getOrDefault(column, column));
    }

    /// Puts beside each row the aggregates of its group in this copy. The keys, none of them
    /// nested, and the calls name the original's columns.
    Join joinTotals(LogicalPlan rows, List<Column> keys, List<Assignment<AggregateCall>> calls) {
      Aggregate totals =
          new Aggregate(
              plan,
              Plans.map(keys, key -> (Column) translate(key)),
              Plans.map(
                  calls,
                  call ->
                      new Assignment<>(
                          call.column(), NodeExpressions.map(call.value(), this::translate))));
      Expression sameGroup =
          Expressions.and(Plans.map(keys, key -> Predicates.test("<=>", key, translate(key))));
      return new Join(JoinKind.INNER, rows, totals, sameGroup);
    }
  }

  /// Runs the plan for each copy, unless it may give other rows each time.
  public Copies(LogicalPlan plan, RewriteContext context) {
    this(plan, isVolatile(plan), context);
  }

  private Copies(LogicalPlan plan, boolean share, RewriteContext context) {
    this.context = context;
    free = ColumnIds.free(plan);
    original =
        share && free.isEmpty()
            ? new Shared(plan, Plans.map(plan.output(), column -> new Assignment<>(column, column)))
            : plan;
  }

  /// Runs the plan once, unless it reads the columns of an enclosing query.
  public static Copies shared(LogicalPlan plan, RewriteContext context) {
    return new Copies(plan, true, context);
  }

  private static boolean isVolatile(LogicalPlan plan) {
    return Plans.contains(plan, Limit.class::isInstance) || !Plans.isDeterministic(plan);
  }

  /// What must be used in place of the plan.
  public LogicalPlan original() {
    return original;
  }

  public Copy next() {
    Map<Column, Column> columns = new HashMap<>();
    LogicalPlan plan =
        NodeExpressions.renameAll(
            original,
            column ->
                free.contains(column)
                    ? column
                    : columns.computeIfAbsent(column, context.allocator()::copyOf));
    return new Copy(plan, columns);
  }
}
