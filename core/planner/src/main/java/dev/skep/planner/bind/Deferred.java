package dev.skep.planner.bind;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.SubqueryUse;
import java.util.LinkedHashSet;
import java.util.Set;

/// A value that needs a plan node of its own. An expression holds a column in its place, and the
/// node is added when that expression is first evaluated.
sealed interface Deferred {
  /// The columns that it uses from outside itself.
  Set<Column> reads();

  /// An expression that must be evaluated once for each row, however often it is mentioned.
  record Once(Expression value) implements Deferred {
    @Override
    public Set<Column> reads() {
      return Expressions.columns(value);
    }
  }

  /// @param correlated the columns of enclosing queries that `plan` uses
  /// @param operands what is compared with its rows
  record Subquery(LogicalPlan plan, SubqueryUse use, Set<Column> correlated, Set<Column> operands)
      implements Deferred {
    @Override
    public Set<Column> reads() {
      Set<Column> reads = new LinkedHashSet<>(correlated);
      reads.addAll(operands);
      return reads;
    }
  }
}
