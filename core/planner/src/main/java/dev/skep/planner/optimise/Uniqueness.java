package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Filter;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.LogicalPlan.Limit;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.Predicates;
import dev.skep.planner.logical.Predicates.Comparison;
import java.util.BitSet;

/// Tells from a plan's shape that its rows differ.
final class Uniqueness {
  private Uniqueness() {}

  /// Whether no two rows agree in all the columns `ids`.
  static boolean isUnique(LogicalPlan plan, BitSet ids) {
    if (plan instanceof Aggregate aggregate) {
      return aggregate.keys().stream().allMatch(key -> ids.get(key.id()));
    }
    boolean repeatsNoRow =
        plan instanceof Filter
            || plan instanceof Project
            || plan instanceof Limit
            || (plan instanceof Join join
                && (join.kind() == JoinKind.SEMI || join.kind() == JoinKind.ANTI));
    return repeatsNoRow && isUnique(plan.inputs().getFirst(), ids);
  }

  /// Whether no left row can match two right rows.
  static boolean matchesAtMostOnce(Join join) {
    BitSet rightIds = ColumnIds.output(join.right());
    BitSet keys = new BitSet();
    for (Expression conjunct : Expressions.conjuncts(join.condition())) {
      Comparison equality = Predicates.equalityAcross(conjunct, rightIds);
      if (equality != null && equality.left() instanceof Column key) {
        keys.set(key.id());
      }
    }
    return isUnique(join.right(), keys);
  }
}
