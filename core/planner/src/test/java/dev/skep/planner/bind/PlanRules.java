package dev.skep.planner.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.engine.plan.SortKey;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.SubqueryUse;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// Asserts that each node reads only columns that reach it, and yields none twice.
final class PlanRules {
  private PlanRules() {}

  static void check(BoundQuery query) {
    check(query.plan(), Set.of());
    Set<Column> output = new HashSet<>(query.plan().output());
    assertThat(query.columns()).allMatch(column -> output.contains(column.column()));
  }

  static Stream<LogicalPlan> nodes(LogicalPlan plan) {
    return Stream.concat(Stream.of(plan), plan.inputs().stream().flatMap(PlanRules::nodes));
  }

  private static void check(LogicalPlan plan, Set<Column> outer) {
    assertThat(new HashSet<>(plan.output())).hasSameSizeAs(plan.output());
    Set<Column> visible = new HashSet<>(outer);
    for (LogicalPlan input : plan.inputs()) {
      check(input, plan instanceof LogicalPlan.Apply ? Set.copyOf(visible) : outer);
      visible.addAll(input.output());
    }
    assertThat(reads(plan).flatMap(read -> Expressions.columns(read).stream()))
        .allMatch(visible::contains);
  }

  private static Stream<? extends Expression> reads(LogicalPlan plan) {
    return switch (plan) {
      case LogicalPlan.Scan _, LogicalPlan.Limit _ -> Stream.of();
      case LogicalPlan.Values values -> values.rows().stream().flatMap(List::stream);
      case LogicalPlan.Filter filter -> Stream.of(filter.predicate());
      case LogicalPlan.Project project -> project.assignments().stream().map(Assignment::value);
      case LogicalPlan.Join join -> Stream.of(join.condition());
      case LogicalPlan.Apply apply ->
          switch (apply.use()) {
            case SubqueryUse.Scalar(Column value) -> Stream.of(value);
            case SubqueryUse.Any(Expression test) -> Stream.of(test);
            case SubqueryUse.Exists _ -> Stream.of();
          };
      case LogicalPlan.Aggregate aggregate ->
          Stream.concat(aggregate.keys().stream(), arguments(aggregate.aggregates()));
      case LogicalPlan.GroupingSets sets ->
          Stream.concat(sets.keys().stream().map(Assignment::value), arguments(sets.aggregates()));
      case LogicalPlan.Window window ->
          Stream.concat(
              Stream.concat(
                  window.partitionBy().stream(), window.orderBy().stream().map(SortKey::column)),
              window.calls().stream().flatMap(call -> call.value().arguments().stream()));
      case LogicalPlan.Generate generate -> generate.arguments().stream();
      case LogicalPlan.Sort sort -> sort.keys().stream().map(SortKey::column);
      case LogicalPlan.SetOperation operation ->
          operation.branches().stream().flatMap(branch -> branch.columns().stream());
    };
  }

  private static Stream<Expression> arguments(List<Assignment<AggregateCall>> calls) {
    return calls.stream().flatMap(call -> call.value().arguments().stream());
  }
}
