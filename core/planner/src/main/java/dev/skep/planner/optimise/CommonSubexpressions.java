package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.And;
import dev.skep.engine.expression.Expression.Case;
import dev.skep.engine.expression.Expression.Coalesce;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expression.Or;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.NodeExpressions;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Computes what a projection needs more than once in a projection below it.
public final class CommonSubexpressions {
  /// Hashing each part of an expression takes time in proportion to its size times its height, so
  /// the parts that are taller than this are passed over.
  private static final int MAX_HEIGHT = 32;

  private final RewriteContext context;
  private final Set<Expression> tall = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Expression, Integer> counts = new HashMap<>();

  /// Those that every row computes. The others may be guarded, by a CASE say, and stay in place.
  private final Set<Expression> certain = new LinkedHashSet<>();

  private final Map<Expression, Column> columns = new HashMap<>();
  private final List<Assignment<Expression>> computed = new ArrayList<>();

  private CommonSubexpressions(RewriteContext context) {
    this.context = context;
  }

  public static LogicalPlan apply(LogicalPlan plan, RewriteContext context) {
    LogicalPlan node = Plans.mapInputs(plan, input -> apply(input, context));
    return node instanceof Project project
        ? new CommonSubexpressions(context).split(project)
        : node;
  }

  private LogicalPlan split(Project project) {
    project.assignments().forEach(assignment -> measure(assignment.value()));
    project.assignments().forEach(assignment -> count(assignment.value(), true));
    if (JsonLookups.merge(project, certain).orElse(null) instanceof Project merged) {
      return new CommonSubexpressions(context).split(merged);
    }
    certain.removeIf(
        each -> counts.getOrDefault(each, 0) < 2 || !Expressions.isDeterministic(each));
    if (certain.isEmpty()) {
      return project;
    }
    LogicalPlan upper = NodeExpressions.map(project, this::replace);
    Project lower = (Project) Plans.extend(project.input(), computed);
    return Plans.withInput(upper, new CommonSubexpressions(context).split(lower));
  }

  private int measure(Expression expression) {
    int height = 0;
    for (Expression child : Expressions.children(expression)) {
      height = Math.max(height, measure(child) + 1);
    }
    if (height > MAX_HEIGHT) {
      tall.add(expression);
    }
    return height;
  }

  private void count(Expression expression, boolean always) {
    if (expression instanceof Column || expression instanceof Literal) {
      return;
    }
    if (!tall.contains(expression)) {
      if (always) {
        certain.add(expression);
      }
      if (counts.merge(expression, 1, Integer::sum) > 1) {
        return;
      }
    }
    boolean guards =
        expression instanceof Case
            || expression instanceof Coalesce
            || expression instanceof And
            || expression instanceof Or;
    List<Expression> children = Expressions.children(expression);
    for (int i = 0; i < children.size(); i++) {
      count(children.get(i), always && (i == 0 || !guards));
    }
  }

  private Expression replace(Expression expression) {
    return !tall.contains(expression) && certain.contains(expression)
        ? columns.computeIfAbsent(expression, value -> context.columnFor(value, computed))
        : Expressions.mapChildren(expression, this::replace);
  }
}
