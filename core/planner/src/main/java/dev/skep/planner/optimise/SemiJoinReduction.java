package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.estimate.Estimator;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/// A MARK or SINGLE join must build its right input. Where that is far larger than the left, it is
/// first cut down to the rows whose keys the left has, and the left is held to be read twice.
final class SemiJoinReduction {
  private static final double LEAST_REDUCTION = 4;

  private final RewriteContext context;
  private final Estimator estimator;

  SemiJoinReduction(RewriteContext context, Estimator estimator) {
    this.context = context;
    this.estimator = estimator;
  }

  LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan node = Plans.mapInputs(plan, this::apply);
    if (!(node instanceof Join join)
        || (join.kind() != JoinKind.MARK && join.kind() != JoinKind.SINGLE)
        || estimator.rows(join.left()) * LEAST_REDUCTION > estimator.rows(join.right())) {
      return node;
    }
    BitSet leftIds = ColumnIds.output(join.left());
    List<Expression> keys = new ArrayList<>(Expressions.conjuncts(join.condition()));
    keys.removeIf(conjunct -> Predicates.equalityAcross(conjunct, leftIds) == null);
    if (keys.isEmpty()) {
      return node;
    }
    Copies left = Copies.shared(join.left(), context);
    Copies.Copy wanted = left.next();
    LogicalPlan reduced =
        new Join(
            JoinKind.SEMI, join.right(), wanted.plan(), wanted.translate(Expressions.and(keys)));
    return Plans.withInputs(join, List.of(left.original(), reduced));
  }
}
