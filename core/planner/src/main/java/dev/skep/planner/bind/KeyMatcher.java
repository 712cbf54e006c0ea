package dev.skep.planner.bind;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/// Replaces each part of an expression that equals a key with the column that holds that key.
final class KeyMatcher {
  private final Map<Expression, Column> columns = new HashMap<>();

  /// Lets a search skip the hashing of most parts, which takes time in proportion to their size.
  private final Set<Class<?>> shapes = new HashSet<>();

  /// A constant is never replaced, since a function may need to see it.
  void add(Expression key, Column column) {
    if (!(key instanceof Expression.Literal)) {
      columns.putIfAbsent(key, column);
      shapes.add(key.getClass());
    }
  }

  /// @param unmatched is given each column outside the keys, to refuse or keep
  Expression replace(Expression expression, UnaryOperator<Column> unmatched) {
    Column key = shapes.contains(expression.getClass()) ? columns.get(expression) : null;
    if (key != null) {
      return key;
    }
    return expression instanceof Column column
        ? unmatched.apply(column)
        : Expressions.mapChildren(expression, child -> replace(child, unmatched));
  }
}
