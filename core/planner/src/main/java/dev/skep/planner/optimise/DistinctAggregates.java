package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.List;

/// Where all DISTINCT aggregates of a node have the same arguments, groups by those first, which
/// all threads can do.
public final class DistinctAggregates {
  private DistinctAggregates() {}

  public static LogicalPlan apply(LogicalPlan plan, RewriteContext context) {
    LogicalPlan node = Plans.mapInputs(plan, input -> apply(input, context));
    return node instanceof Aggregate aggregate ? split(aggregate, context) : node;
  }

  private static LogicalPlan split(Aggregate aggregate, RewriteContext context) {
    List<Assignment<AggregateCall>> distinct = new ArrayList<>();
    List<Assignment<AggregateCall>> plain = new ArrayList<>();
    for (Assignment<AggregateCall> call : aggregate.aggregates()) {
      (call.value().distinct() ? distinct : plain).add(call);
    }
    if (distinct.isEmpty()) {
      return aggregate;
    }
    List<Expression> arguments = distinct.getFirst().value().arguments();
    for (Assignment<AggregateCall> call : distinct) {
      if (!call.value().arguments().equals(arguments)
          || context.bind(call.value()).orderSensitive()) {
        return aggregate;
      }
    }
    TwoStageAggregates stages = TwoStageAggregates.of(plain, context);
    if (stages == null || arguments.stream().allMatch(Literal.class::isInstance)) {
      return aggregate;
    }
    List<Assignment<Expression>> computed = new ArrayList<>();
    List<Column> keys = new ArrayList<>(aggregate.keys());
    List<Expression> grouped = new ArrayList<>();
    for (Expression argument : arguments) {
      if (argument instanceof Literal) {
        grouped.add(argument);
      } else {
        keys.add(context.columnFor(argument, computed));
        grouped.add(keys.getLast());
      }
    }
    List<Assignment<AggregateCall>> second = new ArrayList<>(stages.second());
    for (Assignment<AggregateCall> call : distinct) {
      second.add(
          new Assignment<>(
              call.column(),
              new AggregateCall(call.value().function(), grouped, false, call.value().type())));
    }
    LogicalPlan first =
        new Aggregate(
            Plans.extend(aggregate.input(), computed), Plans.distinct(keys), stages.first());
    return Plans.extend(new Aggregate(first, aggregate.keys(), second), stages.results());
  }
}
