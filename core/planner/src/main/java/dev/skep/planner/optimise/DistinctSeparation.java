package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.planner.estimate.Estimate;
import dev.skep.planner.estimate.Estimator;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Filter;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.LogicalPlan.Scan;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// Where a few groups have DISTINCT aggregates of different arguments, gives each argument with
/// many values an aggregation of its own and joins the results. [DistinctAggregates] then turns
/// those into groupings, which all threads share and which can spill.
final class DistinctSeparation {
  /// Fewer values are merged in no time.
  private static final double LEAST_VALUES = 50_000;

  private static final double LEAST_VALUES_PER_GROUP = 16;

  /// With more repeats than this, reading the rows again costs more than their values do.
  private static final double MOST_ROWS_PER_VALUE = 32;

  /// Bounds the depth of the plan.
  private static final int MOST_PARTS = 32;

  private final RewriteContext context;
  private final Estimator estimator;

  DistinctSeparation(RewriteContext context, Estimator estimator) {
    this.context = context;
    this.estimator = estimator;
  }

  LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan node = Plans.mapInputs(plan, this::apply);
    if (!(plan instanceof Aggregate aggregate)) {
      return node;
    }
    List<List<Assignment<AggregateCall>>> parts = parts(aggregate);
    return parts.size() < 2 ? node : joined(aggregate, parts, node.inputs().getFirst());
  }

  private List<List<Assignment<AggregateCall>>> parts(Aggregate aggregate) {
    Map<List<Expression>, List<Assignment<AggregateCall>>> byArguments =
        aggregate.aggregates().stream()
            .filter(call -> call.value().distinct())
            .collect(
                Collectors.groupingBy(
                    call -> call.value().arguments(), LinkedHashMap::new, Collectors.toList()));
    if (byArguments.size() < 2
        || aggregate.keys().stream().anyMatch(key -> key.type().isNested())
        || aggregate.aggregates().stream()
            .anyMatch(call -> context.bind(call.value()).orderSensitive())) {
      return List.of();
    }
    List<List<Assignment<AggregateCall>>> parts = new ArrayList<>();
    List<Assignment<AggregateCall>> rest = new ArrayList<>(aggregate.aggregates());
    byArguments.forEach(
        (arguments, calls) -> {
          if (parts.size() < MOST_PARTS && hasManyValues(aggregate, arguments)) {
            parts.add(calls);
            rest.removeAll(calls);
          }
        });
    if (!rest.isEmpty()) {
      parts.add(rest);
    }
    return parts;
  }

  private boolean hasManyValues(Aggregate aggregate, List<Expression> arguments) {
    Estimate input = estimator.of(aggregate.input());
    double values = input.combinations(Plans.concat(aggregate.keys(), arguments));
    return values >= LEAST_VALUES
        && values >= LEAST_VALUES_PER_GROUP * input.combinations(aggregate.keys())
        && values * MOST_ROWS_PER_VALUE >= input.rows();
  }

  private LogicalPlan joined(
      Aggregate aggregate, List<List<Assignment<AggregateCall>>> parts, LogicalPlan input) {
    Copies rows = isColumnar(input) ? new Copies(input, context) : Copies.shared(input, context);
    List<Column> keys = aggregate.keys();
    LogicalPlan all = new Aggregate(rows.original(), keys, parts.getFirst());
    for (List<Assignment<AggregateCall>> calls : parts.subList(1, parts.size())) {
      all = rows.next().joinTotals(all, keys, calls);
    }
    return new Project(all, Plans.passing(aggregate.output()));
  }

  /// Whether each part can read its own columns for less than it costs to hold them all.
  private static boolean isColumnar(LogicalPlan plan) {
    return switch (plan) {
      case Scan scan ->
          scan.table().allFiles().groups().stream().allMatch(group -> group.format().isColumnar());
      case Project _, Filter _ -> isColumnar(plan.inputs().getFirst());
      default -> false;
    };
  }
}
