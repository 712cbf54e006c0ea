package dev.skep.planner.optimise;

import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Filter;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.LogicalPlan.Limit;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.Plans;
import java.util.BitSet;

/// Drops a DISTINCT whose input has no repeats, as where an INTERSECT reads a SELECT DISTINCT.
final class RedundantGrouping {
  private RedundantGrouping() {}

  static LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan node = Plans.mapInputs(plan, RedundantGrouping::apply);
    return node instanceof Aggregate distinct
            && distinct.aggregates().isEmpty()
            && !distinct.keys().isEmpty()
            && isUnique(distinct.input(), ColumnIds.of(distinct.keys()))
        ? new Project(distinct.input(), Plans.passing(distinct.keys()))
        : node;
  }

  /// Whether no two rows agree in all the columns `ids`.
  private static boolean isUnique(LogicalPlan plan, BitSet ids) {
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
}
