package dev.skep.planner.optimise.subquery;

import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.And;
import dev.skep.engine.expression.Expression.Case;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expression.Or;
import dev.skep.engine.expression.Expression.When;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates;
import dev.skep.planner.logical.Predicates.Comparison;
import dev.skep.planner.optimise.Copies;
import dev.skep.planner.optimise.RewriteContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/// Plans `IN`, `ANY` and `ALL` where NULL must be told from FALSE. The result is TRUE if the test
/// is true for some row, else NULL if it is NULL for some row; each half is a join of its own.
final class QuantifiedComparisons {
  private static final Literal ZERO = new Literal(Primitive.BIGINT, 0L);

  private final RewriteContext context;
  private final Expression test;
  private final Column result;
  private final boolean negated;

  private QuantifiedComparisons(
      Expression test, Column result, boolean negated, RewriteContext context) {
    this.context = context;
    this.test = test;
    this.result = result;
    this.negated = negated;
  }

  /// @param negated whether to keep just the rows whose result is FALSE, and not to yield it
  static LogicalPlan apply(
      SubqueryJoins joins,
      LogicalPlan subquery,
      Expression test,
      Column result,
      boolean negated,
      RewriteContext context) {
    QuantifiedComparisons planner = new QuantifiedComparisons(test, result, negated, context);
    if (joins.isCorrelated(subquery)) {
      return planner.byPairs(joins, subquery);
    }
    BitSet innerIds = ColumnIds.output(subquery);
    List<Comparison> comparisons = new ArrayList<>();
    for (Expression conjunct : Expressions.conjuncts(test)) {
      Comparison comparison = Comparison.of(conjunct);
      comparison =
          comparison == null || comparison.isNullSafe() ? null : comparison.across(innerIds);
      if (comparison == null
          || comparison.left().type().isNested()
          || !Expressions.isDeterministic(conjunct)) {
        return planner.byPairs(joins, subquery);
      }
      comparisons.add(comparison);
    }
    return comparisons.size() == 1
        ? planner.bySummary(joins, subquery, comparisons.getFirst())
        : planner.byRowsWithNulls(joins, subquery, comparisons);
  }

  /// Tests the pairs of rows that the correlation lets meet.
  private LogicalPlan byPairs(SubqueryJoins joins, LogicalPlan subquery) {
    if (negated) {
      return joins.exists(JoinKind.ANTI, subquery, Predicates.test("isnotfalse", test), result);
    }
    Copies copies = new Copies(subquery, context);
    Column matched = mark("matched");
    Column unknown = mark("unknown");
    LogicalPlan plan = joins.exists(JoinKind.MARK, copies.original(), test, matched);
    return finish(markUnknown(plan, copies.next(), Expression.TRUE, unknown), matched, unknown);
  }

  /// Finds NULLs by counting, and tests an inequality against the extremes.
  ///
  /// @param comparison with the subquery's value on the left
  private LogicalPlan bySummary(SubqueryJoins joins, LogicalPlan subquery, Comparison comparison) {
    Expression inner = comparison.left();
    Expression outer = comparison.right();
    List<Assignment<AggregateCall>> summary = new ArrayList<>();
    LogicalPlan summarised = subquery;
    Expression matched;
    if (comparison.isEquality()) {
      Copies copies = Copies.shared(subquery, context);
      Column mark = mark("matched");
      joins =
          new SubqueryJoins(
              joins.exists(negated ? JoinKind.ANTI : JoinKind.MARK, copies.original(), test, mark),
              context);
      matched = negated ? Expression.FALSE : mark;
      Copies.Copy copy = copies.next();
      summarised = copy.plan();
      inner = copy.translate(inner);
    } else {
      List<Expression> extremes = new ArrayList<>();
      if (!comparison.operator().startsWith(">")) {
        extremes.add(summarise("min", inner, summary));
      }
      if (comparison.operator().contains(">")) {
        extremes.add(summarise("max", inner, summary));
      }
      matched =
          Expressions.or(
              Plans.map(
                  extremes, extreme -> Predicates.test(comparison.operator(), extreme, outer)));
    }
    Expression values = summarise("count", inner, summary);
    summary.add(context.aggregate("count"));
    Column rows = summary.getLast().column();
    Expression unknown =
        new Or(
            List.of(
                Predicates.test("<", values, rows),
                new And(List.of(Predicates.isNull(outer), Predicates.test(">", rows, ZERO)))));
    LogicalPlan plan =
        joins.scalar(
            new Aggregate(summarised, List.of(), summary), rows, context.allocator().copyOf(rows));
    return finish(plan, matched, unknown);
  }

  private Expression summarise(
      String function, Expression value, List<Assignment<AggregateCall>> summary) {
    summary.add(context.aggregate(function, value));
    return summary.getLast().column();
  }

  /// For rows of several values: only a pair with a NULL on one side can be unknown.
  private LogicalPlan byRowsWithNulls(
      SubqueryJoins joins, LogicalPlan subquery, List<Comparison> comparisons) {
    Copies copies = Copies.shared(subquery, context);
    Column matched = mark("matched");
    Column innerNull = mark("unknown");
    Column outerNull = mark("unknown");
    LogicalPlan plan = joins.exists(JoinKind.MARK, copies.original(), test, matched);
    plan =
        markUnknown(
            plan, copies.next(), anyNull(Plans.map(comparisons, Comparison::left)), innerNull);
    plan =
        markUnknown(
            plan, copies.next(), anyNull(Plans.map(comparisons, Comparison::right)), outerNull);
    return finish(plan, matched, new Or(List.of(innerNull, outerNull)));
  }

  private static Expression anyNull(List<Expression> values) {
    return Expressions.or(Plans.map(values, Predicates::isNull));
  }

  private LogicalPlan markUnknown(
      LogicalPlan plan, Copies.Copy copy, Expression candidate, Column mark) {
    Expression unknown = copy.translate(new And(List.of(candidate, Predicates.isNull(test))));
    return new SubqueryJoins(plan, context).exists(JoinKind.MARK, copy.plan(), unknown, mark);
  }

  private LogicalPlan finish(LogicalPlan plan, Expression matched, Expression unknown) {
    if (negated) {
      return Plans.filter(
          plan, List.of(Predicates.test("isnottrue", matched), Predicates.not(unknown)));
    }
    List<When> arms =
        List.of(new When(matched, Expression.TRUE), new When(unknown, Predicates.UNKNOWN));
    return Plans.extend(plan, result, new Case(arms, Expression.FALSE));
  }

  private Column mark(String name) {
    return context.allocate(name, Primitive.BOOLEAN);
  }
}
