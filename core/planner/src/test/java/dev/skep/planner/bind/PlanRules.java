package dev.skep.planner.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.NodeExpressions;
import java.util.HashSet;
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
    NodeExpressions.forEach(
        plan, read -> assertThat(Expressions.columns(read)).allMatch(visible::contains));
  }
}
