package dev.skep.planner.optimise.subquery;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.And;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Or;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Apply;
import dev.skep.planner.logical.LogicalPlan.Filter;
import dev.skep.planner.logical.NodeExpressions;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates;
import dev.skep.planner.logical.Predicates.Comparison;
import dev.skep.planner.logical.SubqueryUse;
import dev.skep.planner.optimise.RewriteContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Turns every [Apply] into joins, the innermost first.
public final class Decorrelation {
  private final RewriteContext context;
  private final Map<Column, Integer> uses = new HashMap<>();

  private Decorrelation(RewriteContext context) {
    this.context = context;
  }

  public static LogicalPlan apply(LogicalPlan plan, RewriteContext context) {
    if (!Plans.contains(plan, Apply.class::isInstance)) {
      return plan;
    }
    Decorrelation decorrelation = new Decorrelation(context);
    List<Column> used = new ArrayList<>();
    Plans.forEachNode(
        plan, node -> NodeExpressions.forEach(node, each -> Expressions.addColumns(each, used)));
    used.forEach(column -> decorrelation.uses.merge(column, 1, Integer::sum));
    return decorrelation.rewrite(plan, List.of());
  }

  /// @param conjuncts of the filters right above `plan`, to be applied to it
  private LogicalPlan rewrite(LogicalPlan plan, List<Expression> conjuncts) {
    if (plan instanceof Filter filter && filter.input() instanceof Apply) {
      List<Expression> own = Expressions.conjuncts(filter.predicate());
      return Plans.filter(rewrite(filter.input(), own), conjuncts);
    }
    if (!(plan instanceof Apply apply)) {
      return Plans.filter(Plans.mapInputs(plan, input -> rewrite(input, List.of())), conjuncts);
    }
    // Conditions that do not need the subquery go first, so that its domain is no cross product.
    List<Expression> below = new ArrayList<>();
    List<Expression> above = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      boolean waits =
          Expressions.contains(conjunct, apply.result()::equals)
              || !Expressions.isDeterministic(conjunct);
      (waits ? above : below).add(conjunct);
    }
    SubqueryJoins joins = new SubqueryJoins(rewrite(apply.input(), below), context);
    LogicalPlan subquery = rewrite(apply.subquery(), List.of());
    Column result = apply.result();
    LogicalPlan joined =
        switch (apply.use()) {
          case SubqueryUse.Scalar scalar -> joins.scalar(subquery, scalar.value(), result);
          case SubqueryUse.Exists _ -> exists(joins, subquery, Expression.TRUE, result, above);
          case SubqueryUse.Any any -> any(joins, subquery, any.test(), result, above);
        };
    return Plans.filter(joined, above);
  }

  /// Takes from `conjuncts` the one that the join stands for, if there is one.
  private LogicalPlan exists(
      SubqueryJoins joins,
      LogicalPlan subquery,
      Expression test,
      Column result,
      List<Expression> conjuncts) {
    if (isUsedOnce(result) && conjuncts.remove(result)) {
      return joins.exists(JoinKind.SEMI, subquery, test, result);
    }
    if (isUsedOnce(result) && conjuncts.remove(Predicates.not(result))) {
      return joins.exists(JoinKind.ANTI, subquery, test, result);
    }
    return joins.exists(JoinKind.MARK, subquery, test, result);
  }

  private LogicalPlan any(
      SubqueryJoins joins,
      LogicalPlan subquery,
      Expression test,
      Column result,
      List<Expression> conjuncts) {
    boolean nullIsFalse =
        isUsedOnce(result) && conjuncts.stream().anyMatch(each -> isPositiveIn(result, each));
    Comparison comparison = Comparison.of(test);
    boolean ordering = comparison != null && !comparison.isEquality();
    if (nullIsFalse && (!ordering || joins.isCorrelated(subquery))) {
      return exists(joins, subquery, test, result, conjuncts);
    }
    boolean negated = isUsedOnce(result) && conjuncts.remove(Predicates.not(result));
    return QuantifiedComparisons.apply(joins, subquery, test, result, negated, context);
  }

  private boolean isUsedOnce(Column column) {
    return uses.getOrDefault(column, 0) == 1;
  }

  /// Whether the column is reached through ANDs and ORs alone.
  private static boolean isPositiveIn(Column column, Expression condition) {
    return (condition instanceof And || condition instanceof Or)
        ? Expressions.children(condition).stream().anyMatch(term -> isPositiveIn(column, term))
        : condition.equals(column);
  }
}
