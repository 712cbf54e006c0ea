package dev.skep.planner.optimise;

import static java.util.Objects.requireNonNull;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.NodeExpressions;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Makes one projection of two, unless that would compute something twice or move a call that is
/// not deterministic.
public final class ProjectMerging {
  /// Deeper expressions are left in layers, which bounds the recursion of all that walks them.
  private static final int MAX_DEPTH = 64;

  private ProjectMerging() {}

  public static LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan node = Plans.mapInputs(plan, ProjectMerging::apply);
    if (!(node instanceof Project upper && upper.input() instanceof Project lower)) {
      return node;
    }
    Map<Column, Expression> values = new HashMap<>();
    lower.assignments().forEach(assignment -> values.put(assignment.column(), assignment.value()));
    List<Column> uses = new ArrayList<>();
    upper.assignments().forEach(assignment -> Expressions.addColumns(assignment.value(), uses));
    Set<Column> used = new HashSet<>();
    for (Column use : uses) {
      Expression value = requireNonNull(values.get(use));
      boolean trivial = value instanceof Column || value instanceof Literal;
      if (!trivial
          && !(used.add(use) && Expressions.isDeterministic(value) && depth(value) < MAX_DEPTH)) {
        return node;
      }
    }
    return NodeExpressions.map(
        new Project(lower.input(), upper.assignments()),
        value -> Expressions.mapColumns(value, column -> requireNonNull(values.get(column))));
  }

  private static int depth(Expression expression) {
    int deepest = 0;
    for (Expression child : Expressions.children(expression)) {
      deepest = Math.max(deepest, depth(child));
    }
    return deepest + 1;
  }
}
