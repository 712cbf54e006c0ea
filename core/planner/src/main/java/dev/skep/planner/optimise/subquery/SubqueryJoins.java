package dev.skep.planner.optimise.subquery;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Case;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expression.When;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Filter;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.LogicalPlan.Limit;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.LogicalPlan.Sort;
import dev.skep.planner.logical.LogicalPlan.Values;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates;
import dev.skep.planner.optimise.RewriteContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Joins subqueries that hold no [Apply] to the rows of an outer plan.
final class SubqueryJoins {
  private final LogicalPlan outer;
  private final BitSet outerIds;
  private final RewriteContext context;

  SubqueryJoins(LogicalPlan outer, RewriteContext context) {
    this.outer = outer;
    this.outerIds = ColumnIds.output(outer);
    this.context = context;
  }

  /// The outer rows, each beside the only row that a subquery can have.
  ///
  /// @param present whether the subquery does have that row
  private record OneRow(LogicalPlan plan, List<Expression> present) {}

  BitSet outerIds() {
    return outerIds;
  }

  boolean isCorrelated(LogicalPlan subquery) {
    return ColumnIds.of(ColumnIds.free(subquery)).intersects(outerIds);
  }

  LogicalPlan scalar(LogicalPlan subquery, Column value, Column result) {
    if (hasAtMostOneRow(subquery)) {
      OneRow row = oneRow(subquery);
      return Plans.extend(row.plan(), result, guarded(row, value, new Literal(value.type(), null)));
    }
    LogicalPlan values = new Project(subquery, List.of(new Assignment<>(result, value)));
    if (isCorrelated(values)) {
      return join(JoinKind.SINGLE, values, Expression.TRUE, null);
    }
    // As a relation of exactly one row it can be joined anywhere, and its value can be a key.
    LogicalPlan row = new Join(JoinKind.SINGLE, Plans.oneRow(), values, Expression.TRUE);
    return new Join(JoinKind.INNER, outer, row, Expression.TRUE);
  }

  /// A SEMI, ANTI or MARK join on whether `test` is true for some row of the subquery.
  LogicalPlan exists(JoinKind kind, LogicalPlan subquery, Expression test, Column mark) {
    LogicalPlan rows = test.equals(Expression.TRUE) ? withoutShape(subquery) : subquery;
    if (hasAtMostOneRow(rows)) {
      OneRow row = oneRow(rows);
      Expression found =
          Predicates.test("istrue", Expressions.and(Plans.concat(row.present(), List.of(test))));
      return kind == JoinKind.MARK
          ? Plans.extend(row.plan(), mark, found)
          : new Filter(row.plan(), kind == JoinKind.SEMI ? found : Predicates.not(found));
    }
    if (test.equals(Expression.TRUE) && !isCorrelated(rows)) {
      rows = new Limit(rows, 0, 1);
    }
    return join(kind, rows, test, kind == JoinKind.MARK ? mark : null);
  }

  private LogicalPlan join(
      JoinKind kind, LogicalPlan subquery, Expression test, @Nullable Column mark) {
    Domain domain = new Domain(outer, subquery, context);
    Uncorrelated inner = new CorrelationPullUp(domain, context).pull(subquery);
    Expression condition =
        Expressions.and(Plans.concat(inner.conditions(), Expressions.conjuncts(test)));
    return new Join(kind, domain.outer(), inner.plan(), condition, mark);
  }

  private static Expression guarded(OneRow row, Expression value, Expression otherwise) {
    return row.present().isEmpty()
        ? value
        : new Case(List.of(new When(Expressions.and(row.present()), value)), otherwise);
  }

  /// Drops the nodes at the top that cannot change whether there is a row.
  private static LogicalPlan withoutShape(LogicalPlan plan) {
    boolean shapes =
        plan instanceof Project
            || plan instanceof Sort
            || (plan instanceof Limit limit && limit.offset() == 0 && limit.count() > 0)
            || (plan instanceof Aggregate aggregate && !aggregate.keys().isEmpty());
    return shapes ? withoutShape(plan.inputs().getFirst()) : plan;
  }

  private static boolean hasAtMostOneRow(LogicalPlan plan) {
    if (plan instanceof Project || plan instanceof Filter || plan instanceof Sort) {
      return hasAtMostOneRow(plan.inputs().getFirst());
    }
    return (plan instanceof Aggregate aggregate && aggregate.keys().isEmpty())
        || (plan instanceof Values values && values.rows().size() == 1);
  }

  private OneRow oneRow(LogicalPlan subquery) {
    if (subquery instanceof Values values) {
      Project row = Plans.project(values, values.output(), values.rows().getFirst());
      return new OneRow(Plans.extend(outer, row.assignments()), List.of());
    }
    if (subquery instanceof Aggregate aggregate) {
      if (!isCorrelated(aggregate)) {
        return new OneRow(new Join(JoinKind.INNER, outer, aggregate, Expression.TRUE), List.of());
      }
      Domain domain = new Domain(outer, aggregate, context);
      CorrelationPullUp pullUp = new CorrelationPullUp(domain, context);
      Uncorrelated groups = pullUp.groups(aggregate);
      return new OneRow(
          pullUp.withEmptyGroups(domain.outer(), groups.plan(), groups.conditions(), aggregate),
          List.of());
    }
    OneRow row = oneRow(subquery.inputs().getFirst());
    if (subquery instanceof Filter filter) {
      return new OneRow(row.plan(), Plans.concat(row.present(), List.of(filter.predicate())));
    }
    if (subquery instanceof Project project) {
      List<Assignment<Expression>> computed = new ArrayList<>(project.assignments());
      computed.removeIf(each -> each.column().equals(each.value()));
      return new OneRow(Plans.extend(row.plan(), computed), row.present());
    }
    return row;
  }
}
