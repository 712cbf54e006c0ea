package dev.skep.planner.logical;

import dev.skep.engine.expression.Expression;

/// What an expression asks of a subquery.
public sealed interface SubqueryUse {
  /// Its one row's `value`; NULL if it has none, an error if it has more.
  record Scalar(Expression.Column value) implements SubqueryUse {}

  record Exists() implements SubqueryUse {}

  /// SQL's `ANY`: true if `test`, over the outer row and a row of the subquery, is true for some
  /// row, else NULL if it is NULL for some row, else false. `IN` tests equality; `ALL` is the
  /// negation of `ANY` of the opposite test.
  record Any(Expression test) implements SubqueryUse {}
}
