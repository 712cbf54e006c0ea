package dev.skep.planner.bind;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.plan.SortKey;
import dev.skep.hiveql.tree.SortItem;
import dev.skep.planner.bind.scalar.QuerySettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// A bound key of ORDER BY or SORT BY.
record OrderKey(Expression value, boolean descending, boolean nullsFirst) {
  static OrderKey of(Expression value, SortItem item, QuerySettings settings) {
    return new OrderKey(value, item.descending(), settings.nullsFirst(item));
  }

  /// @param columns that hold the keys' values; a key whose column has come before is dropped
  static List<SortKey> over(List<OrderKey> keys, List<Expression.Column> columns) {
    Map<Expression.Column, SortKey> sortKeys = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      OrderKey key = keys.get(i);
      sortKeys.computeIfAbsent(
          columns.get(i), column -> new SortKey(column, key.descending(), key.nullsFirst()));
    }
    return List.copyOf(sortKeys.values());
  }
}
