package dev.skep.planner.bind;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.hiveql.tree.Term;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A subquery's link to the clause that holds it.
final class Correlation {
  private final TermBinder clause;
  private final Set<Column> reads = new LinkedHashSet<>();

  Correlation(TermBinder clause) {
    this.clause = clause;
  }

  /// The columns of enclosing queries that the subquery uses.
  Set<Column> reads() {
    return reads;
  }

  @Nullable Expression find(Term.Name name) {
    Expression value = clause.names().find(name);
    return value == null ? null : imported(value);
  }

  /// Binds an aggregate in the enclosing query, if its clause can have one.
  Optional<Expression> bindAggregate(Term.Call call) {
    return clause.clause().followsGrouping()
        ? Optional.of(imported(clause.bind(call)))
        : Optional.empty();
  }

  private Expression imported(Expression value) {
    Expression visible =
        clause.clause().followsGrouping() ? clause.block().aggregation().overKeys(value) : value;
    Expressions.addColumns(visible, reads);
    return visible;
  }
}
