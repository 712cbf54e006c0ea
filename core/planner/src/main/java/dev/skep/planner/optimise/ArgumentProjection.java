package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Window;
import dev.skep.planner.logical.NodeExpressions;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Computes the arguments of aggregates and windows in a projection below them, since the engine
/// takes only columns and literals there. Equal arguments are computed once.
public final class ArgumentProjection {
  private ArgumentProjection() {}

  public static LogicalPlan apply(LogicalPlan plan, RewriteContext context) {
    LogicalPlan node = Plans.mapInputs(plan, input -> apply(input, context));
    if (!(node instanceof Aggregate || node instanceof Window)) {
      return node;
    }
    List<Assignment<Expression>> computed = new ArrayList<>();
    Map<Expression, Column> known = new HashMap<>();
    LogicalPlan overColumns =
        NodeExpressions.map(
            node,
            argument -> {
              if (argument instanceof Literal) {
                return argument;
              }
              return Expressions.isDeterministic(argument)
                  ? known.computeIfAbsent(argument, value -> context.columnFor(value, computed))
                  : context.columnFor(argument, computed);
            });
    return computed.isEmpty()
        ? node
        : Plans.withInput(overColumns, Plans.extend(node.inputs().getFirst(), computed));
  }
}
