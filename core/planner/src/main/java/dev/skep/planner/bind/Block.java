package dev.skep.planner.bind;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.hiveql.tree.Query;
import dev.skep.hiveql.tree.Term;
import dev.skep.planner.bind.scalar.Repeater;
import dev.skep.planner.logical.LogicalPlan;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What the expressions of one query block have in common while they are bound.
///
/// All of them are bound over the columns of the FROM clause. Aggregates, window functions and
/// subqueries leave a column in their place and are collected here, to become plan nodes
/// afterwards.
final class Block implements Repeater {
  private final Environment environment;
  private final Scope scope;
  private final Map<Column, Deferred> deferred = new HashMap<>();
  private final Aggregation aggregation;
  private final Windows windows;
  private Scope aliases = Scope.EMPTY;
  private Map<Term, Expression> keys = Map.of();

  Block(Environment environment, Scope scope) {
    this(environment, scope, List.of());
  }

  Block(Environment environment, Scope scope, List<Query.NamedWindow> namedWindows) {
    this.environment = environment;
    this.scope = scope;
    this.aggregation = new Aggregation(environment);
    this.windows = new Windows(environment, new NamedWindows(namedWindows));
  }

  Environment environment() {
    return environment;
  }

  Scope scope() {
    return scope;
  }

  Aggregation aggregation() {
    return aggregation;
  }

  Windows windows() {
    return windows;
  }

  /// The select list's columns; none until it is bound.
  Scope aliases() {
    return aliases;
  }

  void setAliases(List<NamedValue> selected) {
    aliases = Scope.of(selected);
  }

  /// The grouping key that is written so, as it is after grouping.
  @Nullable Expression key(Term term) {
    Expression key = keys.isEmpty() ? null : keys.get(term);
    return key == null ? null : aggregation.keyOrSelf(key);
  }

  void setKeys(Map<Term, Expression> byText) {
    keys = byText;
  }

  TermBinder in(Clause clause) {
    return new TermBinder(this, clause, null);
  }

  PlanBuilder builder(LogicalPlan input) {
    return new PlanBuilder(environment, deferred, input);
  }

  /// The values that still need a plan node.
  Map<Column, Deferred> deferred() {
    return Collections.unmodifiableMap(deferred);
  }

  Column defer(String name, DataType type, Deferred value) {
    Column column = environment.allocate(name, type);
    deferred.put(column, value);
    return column;
  }

  /// An expression that gives one value for a row wherever it is used.
  Expression stable(Expression value) {
    return Expressions.isDeterministic(value)
        ? value
        : defer("value", value.type(), new Deferred.Once(value));
  }

  @Override
  public Expression repeatable(Expression operand, int uses) {
    if (uses < 2 || operand instanceof Column || operand instanceof Expression.Literal) {
      return operand;
    }
    Expression value = stable(operand);
    environment.statement().countCopies(value, uses - 1);
    return value;
  }

  /// Binds an expression that is part of no plan.
  Expression bindAlone(Term term) {
    Expression value = in(Clause.VALUE).bind(term);
    if (deferred.values().stream().anyMatch(Deferred.Subquery.class::isInstance)) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, "A subquery is allowed only inside a query");
    }
    if (!deferred.isEmpty()) {
      throw SkepException.notSupported(
          "Outside a query, a non-deterministic operand of BETWEEN, IN, CASE or a macro");
    }
    return value;
  }
}
