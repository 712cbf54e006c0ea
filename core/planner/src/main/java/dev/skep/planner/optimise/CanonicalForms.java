package dev.skep.planner.optimise;

import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Branch;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.LogicalPlan.SetOperation;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.List;

/// Removes the nodes that others can stand for: RIGHT joins, and all set operations but UNION ALL.
/// Every other rewrite relies on it.
public final class CanonicalForms {
  private CanonicalForms() {}

  public static LogicalPlan apply(LogicalPlan plan, RewriteContext context) {
    LogicalPlan node = Plans.mapInputs(plan, input -> apply(input, context));
    if (node instanceof Join join && join.kind() == JoinKind.RIGHT) {
      return new Join(JoinKind.LEFT, join.right(), join.left(), join.condition());
    }
    if (!(node instanceof SetOperation set)) {
      return node;
    }
    return switch (set.operator()) {
      case UNION ->
          set.all()
              ? set
              : Plans.distinctRows(Plans.unionAll(set.output(), set.branches()), set.output());
      case INTERSECT -> join(JoinKind.SEMI, set, context);
      case EXCEPT -> join(JoinKind.ANTI, set, context);
    };
  }

  /// With ALL, the n-th copy of a row on the left is matched with the n-th copy on the right.
  private static LogicalPlan join(JoinKind kind, SetOperation set, RewriteContext context) {
    Branch left = set.branches().get(0);
    Branch right = set.branches().get(1);
    if (set.all()) {
      left = numbered(left, context);
      right = numbered(right, context);
    } else {
      left = new Branch(Plans.distinctRows(left.plan(), left.columns()), left.columns());
    }
    List<Expression> equal = new ArrayList<>();
    for (int i = 0; i < left.columns().size(); i++) {
      equal.add(Predicates.test("<=>", left.columns().get(i), right.columns().get(i)));
    }
    return Plans.project(
        new Join(kind, left.plan(), right.plan(), Expressions.and(equal)),
        set.output(),
        left.columns());
  }

  private static Branch numbered(Branch branch, RewriteContext context) {
    Column copy = context.allocate("copy", Primitive.BIGINT);
    return new Branch(
        RewriteContext.numberRows(branch.plan(), branch.columns(), List.of(), copy),
        Plans.concat(branch.columns(), List.of(copy)));
  }
}
