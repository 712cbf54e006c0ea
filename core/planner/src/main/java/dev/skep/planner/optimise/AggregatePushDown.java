package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.planner.estimate.Estimate;
import dev.skep.planner.estimate.Estimator;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.NodeExpressions;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates.Comparison;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Aggregates one input of a join before joining it, where that leaves far fewer rows to join and
/// to group by the other input's columns. It follows join ordering.
final class AggregatePushDown {
  /// How many times fewer rows the early aggregate must leave.
  private static final double LEAST_REDUCTION = 4;

  /// With more groups than this each row misses the processor's cache, so it must spare more work.
  private static final double CACHED_GROUPS = 250_000;

  private static final double LEAST_REDUCTION_UNCACHED = 16;

  private final RewriteContext context;
  private final Estimator estimator;

  /// An aggregate over a join.
  ///
  /// @param keys over the join's columns, like `calls`
  private record Grouping(
      Join join, List<Assignment<Expression>> keys, List<Assignment<AggregateCall>> calls) {
    static @Nullable Grouping of(LogicalPlan plan) {
      if (!(plan instanceof Aggregate aggregate) || aggregate.keys().isEmpty()) {
        return null;
      }
      Map<Column, Expression> values = new HashMap<>();
      LogicalPlan input = aggregate.input();
      if (input instanceof Project project) {
        project.assignments().forEach(each -> values.put(each.column(), each.value()));
        input = project.input();
      }
      if (!(input instanceof Join join)
          || !Expressions.isDeterministic(join.condition())
          || !values.values().stream().allMatch(Expressions::isDeterministic)) {
        return null;
      }
      UnaryOperator<Expression> inline =
          value -> Expressions.mapColumns(value, column -> values.getOrDefault(column, column));
      return new Grouping(
          join,
          Plans.map(aggregate.keys(), key -> new Assignment<>(key, inline.apply(key))),
          ((Aggregate) NodeExpressions.map(aggregate, inline)).aggregates());
    }
  }

  AggregatePushDown(RewriteContext context, Estimator estimator) {
    this.context = context;
    this.estimator = estimator;
  }

  LogicalPlan apply(LogicalPlan plan) {
    Grouping grouping = Grouping.of(plan);
    for (int side = 0; side < 2 && grouping != null; side++) {
      for (boolean defersChoices : List.of(true, false)) {
        LogicalPlan pushed = push(grouping, side, defersChoices);
        if (pushed != null) {
          return pushed;
        }
      }
    }
    return Plans.mapInputs(plan, this::apply);
  }

  private @Nullable LogicalPlan push(Grouping grouping, int side, boolean defersChoices) {
    Join join = grouping.join();
    TwoStageAggregates stages = TwoStageAggregates.of(grouping.calls(), defersChoices, context);
    if (stages == null || !fitsSide(stages.first(), join, side)) {
      return null;
    }
    BitSet read = ColumnIds.of(Plans.map(grouping.keys(), Assignment::value));
    ColumnIds.add(join.condition(), read);
    stages.second().forEach(call -> read.or(ColumnIds.of(call.value().arguments())));
    LogicalPlan input = join.inputs().get(side);
    List<Column> keys = input.output().stream().filter(column -> read.get(column.id())).toList();
    if (keys.isEmpty() || !pays(join, side, keys)) {
      return null;
    }
    List<LogicalPlan> inputs = new ArrayList<>(join.inputs());
    inputs.set(side, new Aggregate(input, keys, stages.first()));
    List<Assignment<Expression>> computed = new ArrayList<>(grouping.keys());
    computed.removeIf(key -> key.column().equals(key.value()));
    LogicalPlan joined =
        Plans.extend(Plans.mapInputs(Plans.withInputs(join, inputs), this::apply), computed);
    return Plans.extend(
        new Aggregate(joined, Plans.map(grouping.keys(), Assignment::column), stages.second()),
        stages.results());
  }

  private static boolean fitsSide(List<Assignment<AggregateCall>> calls, Join join, int side) {
    JoinKind kind = join.kind();
    if (kind != JoinKind.INNER && kind != JoinKind.LEFT && kind != JoinKind.RIGHT) {
      return false;
    }
    // The rows that an outer join fills with NULLs must count for nothing, as they would have.
    boolean isPadded = kind == (side == 0 ? JoinKind.RIGHT : JoinKind.LEFT);
    BitSet ids = ColumnIds.output(join.inputs().get(side));
    for (Assignment<AggregateCall> call : calls) {
      List<Expression> arguments = call.value().arguments();
      if (!arguments.stream().allMatch(argument -> ColumnIds.readsOnly(argument, ids))
          || !arguments.stream().allMatch(TwoStageAggregates::isHarmless)
          || (isPadded && (arguments.isEmpty() || !(arguments.getFirst() instanceof Column)))) {
        return false;
      }
    }
    return true;
  }

  /// The early aggregate also sees the rows that match nothing, unless a join filter drops them.
  private boolean pays(Join join, int side, List<Column> keys) {
    Estimate input = estimator.of(join.inputs().get(side));
    Estimate joined = estimator.of(join);
    boolean isFiltered =
        side == 0
            && Comparison.of(join.condition()) instanceof Comparison key
            && key.operator().equals("=")
            && key.left() instanceof Column
            && key.right() instanceof Column;
    Estimate seen = isFiltered && joined.rows() < input.rows() ? joined : input;
    return joined.rows() * 2 >= seen.rows() && isWorthwhile(seen.combinations(keys), seen.rows());
  }

  private static boolean isWorthwhile(double groups, double rows) {
    return groups * (groups <= CACHED_GROUPS ? LEAST_REDUCTION : LEAST_REDUCTION_UNCACHED) <= rows;
  }
}
