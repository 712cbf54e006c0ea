package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.NodeExpressions;
import dev.skep.planner.logical.Plans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Replaces each column that is only another's new name by that other, and drops the projections
/// that then compute nothing, so that they do not stand between joins.
public final class AliasRemoval {
  private final Map<Column, Column> originals = new HashMap<>();

  private AliasRemoval() {}

  public static LogicalPlan apply(LogicalPlan plan) {
    AliasRemoval removal = new AliasRemoval();
    LogicalPlan rewritten = removal.rewrite(plan);
    List<Column> output = plan.output();
    return Plans.project(rewritten, output, Plans.map(output, removal::original));
  }

  private Column original(Column column) {
    return originals.getOrDefault(column, column);
  }

  private LogicalPlan rewrite(LogicalPlan plan) {
    LogicalPlan node = Plans.mapInputs(plan, this::rewrite);
    if (node instanceof Project project) {
      boolean computes = false;
      for (Assignment<Expression> assignment : project.assignments()) {
        if (!(assignment.value() instanceof Column source)) {
          computes = true;
        } else if (!source.equals(assignment.column())) {
          originals.put(assignment.column(), original(source));
        }
      }
      if (!computes) {
        return project.input();
      }
    }
    return originals.isEmpty() || node instanceof LogicalPlan.Leaf
        ? node
        : NodeExpressions.rename(node, this::original);
  }
}
