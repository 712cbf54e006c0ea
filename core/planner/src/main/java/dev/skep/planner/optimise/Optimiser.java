package dev.skep.planner.optimise;

import dev.skep.engine.ExecutionContext;
import dev.skep.planner.estimate.Estimator;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.StoredQuery;
import dev.skep.planner.optimise.join.JoinOrdering;
import dev.skep.planner.optimise.subquery.Decorrelation;
import dev.skep.planner.optimise.views.ViewRewriting;
import java.util.List;
import java.util.function.UnaryOperator;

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
    return rewrite(
        withoutSubqueries(result(query.plan())),
        List.of(
            part -> GroupingSetExpansion.apply(part, context),
            part -> ArgumentProjection.apply(part, context)));
  }

  /// @param views may answer parts of the query
  public LogicalPlan optimise(List<StoredQuery> views) {
    ViewRewriting rewriting = new ViewRewriting(views, context, estimator);
    LogicalPlan plan =
        withoutSubqueries(rewriting.replaceDefinitions(simplifier.apply(result(query.plan()))));
    plan = Plans.withDefinitions(plan, rewriting::replaceBlocks);
    plan = ColumnPruning.apply(rewrite(plan, List.of(this::normalise, AggregateMerging::apply)));
    plan =
        rewrite(
            SharedSubplans.apply(plan, estimator),
            List.of(
                LimitPushDown::apply,
                part -> JoinOrdering.apply(part, estimator),
                part -> GroupingSetCascade.apply(part, context),
                part -> GroupingSetExpansion.apply(part, context),
                new PartitionTotals(context, estimator)::apply,
                new DistinctSeparation(context, estimator)::apply,
                part -> DistinctAggregates.apply(part, context),
                new AggregatePushDown(context, estimator)::apply,
                new SemiJoinReduction(context, estimator)::apply,
                part -> ArgumentProjection.apply(part, context)));
    return rewrite(
        result(ColumnPruning.apply(result(plan))),
        List.of(
            ProjectMerging::apply,
            simplifier::apply,
            part -> CommonSubexpressions.apply(part, context),
            FieldPruning::apply));
  }

  /// How many rows a part of the optimised plan is expected to yield.
  public double rows(LogicalPlan plan) {
    return estimator.rows(plan);
  }

  /// The query's columns alone.
  private LogicalPlan result(LogicalPlan plan) {
    return new LogicalPlan.Project(
        plan, Plans.passing(Plans.map(query.columns(), BoundQuery.ResultColumn::column)));
  }

  private LogicalPlan withoutSubqueries(LogicalPlan plan) {
    return Decorrelation.apply(CanonicalForms.apply(plan, context), context);
  }

  /// The rewrites that are right whatever the data.
  private LogicalPlan normalise(LogicalPlan part) {
    LogicalPlan plan = SortRemoval.apply(AliasRemoval.apply(part), context);
    plan = PredicatePushDown.apply(simplifier.apply(plan), context);
    plan = BucketPruning.apply(FilePruning.apply(plan), context.functions());
    plan = EmptyInputs.apply(PartitionPruning.apply(plan, context.functions()));
    return RedundantGrouping.apply(plan);
  }

  /// Applies each rule in turn to the plan and to its shared definitions, also to those that
  /// earlier rules made.
  private static LogicalPlan rewrite(LogicalPlan plan, List<UnaryOperator<LogicalPlan>> rules) {
    LogicalPlan rewritten = plan;
    for (UnaryOperator<LogicalPlan> rule : rules) {
      rewritten = Plans.withDefinitions(rewritten, rule);
    }
    return rewritten;
  }
}
