package dev.skep.planner.optimise;

import dev.skep.engine.ExecutionContext;
import dev.skep.planner.estimate.Estimator;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.optimise.join.JoinOrdering;
import dev.skep.planner.optimise.subquery.Decorrelation;

/// Rewrites one bound query into a plan that can be lowered: one that still yields the query's
/// columns, and has no `Apply`, no `GroupingSets` and no set operation but UNION ALL. The right
/// input of a join is the one to build.
public final class Optimiser {
  private final BoundQuery query;
  private final RewriteContext context;
  private final Simplifier simplifier;
  private final Estimator estimator;

  public Optimiser(BoundQuery query, ExecutionContext surroundings) {
    this.query = query;
    context = new RewriteContext(query.allocator(), surroundings.functions());
    estimator = new Estimator(surroundings);
    simplifier = new Simplifier(surroundings.functions());
  }

  /// Only the rewrites without which the query cannot run.
  public LogicalPlan prepare() {
    return Plans.withDefinitions(
        withoutSubqueries(result()),
        part ->
            ArgumentProjection.apply(GroupingSetExpansion.apply(part, false, context), context));
  }

  public LogicalPlan optimise() {
    LogicalPlan plan = withoutSubqueries(simplifier.apply(result()));
    plan = ColumnPruning.apply(Plans.withDefinitions(plan, this::normalise));
    plan = Plans.withDefinitions(SharedSubplans.apply(plan, estimator), this::finish);
    return Plans.withDefinitions(
        ColumnPruning.apply(plan),
        part -> CommonSubexpressions.apply(ProjectMerging.apply(part), context));
  }

  /// How many rows a part of the optimised plan is expected to yield.
  public double rows(LogicalPlan plan) {
    return estimator.rows(plan);
  }

  private LogicalPlan result() {
    return new LogicalPlan.Project(
        query.plan(), Plans.passing(Plans.map(query.columns(), BoundQuery.ResultColumn::column)));
  }

  private LogicalPlan withoutSubqueries(LogicalPlan plan) {
    return Decorrelation.apply(CanonicalForms.apply(plan, context), context);
  }

  /// The rewrites that are right whatever the data.
  private LogicalPlan normalise(LogicalPlan part) {
    LogicalPlan plan = SortRemoval.apply(AliasRemoval.apply(part), context);
    plan = PredicatePushDown.apply(simplifier.apply(plan), context);
    plan = EmptyInputs.apply(PartitionPruning.apply(plan, context.functions()));
    return RedundantGrouping.apply(plan);
  }

  private LogicalPlan finish(LogicalPlan part) {
    LogicalPlan plan = JoinOrdering.apply(LimitPushDown.apply(part), estimator);
    plan = DistinctAggregates.apply(GroupingSetExpansion.apply(plan, true, context), context);
    plan = new AggregatePushDown(context, estimator).apply(plan);
    return ArgumentProjection.apply(plan, context);
  }
}
