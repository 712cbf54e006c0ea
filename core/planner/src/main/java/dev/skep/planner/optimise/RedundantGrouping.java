package dev.skep.planner.optimise;

import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.Plans;

/// Drops a DISTINCT whose input has no repeats, as where an INTERSECT reads a SELECT DISTINCT.
final class RedundantGrouping {
  private RedundantGrouping() {}

  static LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan node = Plans.mapInputs(plan, RedundantGrouping::apply);
    return node instanceof Aggregate distinct
            && distinct.aggregates().isEmpty()
            && !distinct.keys().isEmpty()
            && Uniqueness.isUnique(distinct.input(), ColumnIds.of(distinct.keys()))
        ? new Project(distinct.input(), Plans.passing(distinct.keys()))
        : node;
  }
}
