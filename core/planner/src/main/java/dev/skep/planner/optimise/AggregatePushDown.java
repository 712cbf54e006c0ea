package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.And;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.planner.estimate.Estimator;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Aggregates one input of a join before joining it, where that leaves far fewer rows to join and
/// to group by the other input's columns. It follows join ordering.
final class AggregatePushDown {
  /// How many times fewer rows the early aggregate must leave.
  private static final double LEAST_REDUCTION = 4;

  private final RewriteContext context;
  private final Estimator estimator;

  AggregatePushDown(RewriteContext context, Estimator estimator) {
    this.context = context;
    this.estimator = estimator;
  }

  LogicalPlan apply(LogicalPlan plan) {
    if (plan instanceof Aggregate aggregate
        && !aggregate.keys().isEmpty()
        && aggregate.input() instanceof Join join
        && Expressions.isDeterministic(join.condition())) {
      for (int side = 0; side < 2; side++) {
        LogicalPlan pushed = canPush(aggregate, join, side) ? push(aggregate, join, side) : null;
        if (pushed != null) {
          return pushed;
        }
      }
    }
    return Plans.mapInputs(plan, this::apply);
  }

  private static boolean canPush(Aggregate aggregate, Join join, int side) {
    JoinKind kind = join.kind();
    if (kind != JoinKind.INNER && kind != JoinKind.LEFT && kind != JoinKind.RIGHT) {
      return false;
    }
    // The rows that an outer join fills with NULLs must count for nothing, as they would have.
    boolean isPadded = kind == (side == 0 ? JoinKind.RIGHT : JoinKind.LEFT);
    BitSet ids = ColumnIds.output(join.inputs().get(side));
    for (Assignment<AggregateCall> call : aggregate.aggregates()) {
      List<Expression> arguments = call.value().arguments();
      Expression all = new And(arguments);
      if (!ColumnIds.readsOnly(all, ids)
          || !Expressions.isDeterministic(all)
          || (isPadded && (arguments.isEmpty() || !(arguments.getFirst() instanceof Column)))) {
        return false;
      }
    }
    return true;
  }

  private @Nullable LogicalPlan push(Aggregate aggregate, Join join, int side) {
    LogicalPlan input = join.inputs().get(side);
    BitSet read = ColumnIds.of(Plans.concat(aggregate.keys(), List.of(join.condition())));
    List<Column> keys = input.output().stream().filter(column -> read.get(column.id())).toList();
    double rows = estimator.rows(input);
    if (keys.isEmpty()
        || estimator.rows(join) < rows / 2
        || estimator.of(input).combinations(keys) * LEAST_REDUCTION > rows) {
      return null;
    }
    TwoStageAggregates stages = TwoStageAggregates.of(aggregate.aggregates(), context);
    if (stages == null) {
      return null;
    }
    List<LogicalPlan> inputs = new ArrayList<>(join.inputs());
    inputs.set(side, new Aggregate(input, keys, stages.first()));
    LogicalPlan joined = Plans.mapInputs(Plans.withInputs(join, inputs), this::apply);
    return Plans.extend(new Aggregate(joined, aggregate.keys(), stages.second()), stages.results());
  }
}
