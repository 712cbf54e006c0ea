package dev.skep.planner.optimise.subquery;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.SortKey;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/// A subquery without its outer columns: its rows for an outer row are those of `plan` that meet
/// `conditions`.
///
/// @param conditions over the plan's output and the outer columns
/// @param bound empty, or for each outer column the plan's column that holds its value; the
///   conditions then say just that
/// @param order how the rows of each outer row are sorted, which only a limit can notice
record Uncorrelated(
    LogicalPlan plan, List<Expression> conditions, Map<Column, Column> bound, List<SortKey> order) {
  static Uncorrelated of(LogicalPlan plan, List<Expression> conditions) {
    return new Uncorrelated(plan, conditions, Map.of(), List.of());
  }

  static Uncorrelated bound(LogicalPlan plan, Map<Column, Column> bound) {
    List<Expression> conditions = new ArrayList<>();
    bound.forEach((outer, inner) -> conditions.add(Predicates.test("<=>", outer, inner)));
    return new Uncorrelated(plan, conditions, bound, List.of());
  }

  Uncorrelated with(LogicalPlan changed) {
    return new Uncorrelated(changed, conditions, bound, order);
  }

  Uncorrelated orderedBy(List<SortKey> keys) {
    return new Uncorrelated(plan, conditions, bound, keys);
  }

  /// The plan's column for a bound outer column; any other column itself.
  Column resolve(Column column) {
    return bound.getOrDefault(column, column);
  }

  Expression resolve(Expression expression) {
    return Expressions.mapColumns(expression, this::resolve);
  }

  /// The plan's columns that the conditions read.
  List<Column> conditionColumns() {
    BitSet read = ColumnIds.of(conditions);
    List<Column> columns = new ArrayList<>(plan.output());
    columns.removeIf(column -> !read.get(column.id()));
    return columns;
  }
}
