package dev.skep.planner.bind;

import dev.skep.engine.expression.Expression;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A bound part of a FROM clause.
record FromPart(LogicalPlan plan, Scope scope) {
  /// A query read as a table. Columns that have the same value are still different columns, of
  /// which a grouping set may have one and lack another.
  static FromPart of(@Nullable String database, @Nullable String alias, BoundQuery query) {
    Set<Expression.Column> seen = new HashSet<>();
    List<LogicalPlan.Assignment<Expression>> copies = new ArrayList<>();
    List<BoundQuery.ResultColumn> columns = new ArrayList<>();
    for (BoundQuery.ResultColumn result : query.columns()) {
      Expression.Column column = result.column();
      if (!seen.add(column)) {
        column = query.allocator().copyOf(column);
        copies.add(new LogicalPlan.Assignment<>(column, result.column()));
      }
      columns.add(new BoundQuery.ResultColumn(result.name(), result.qualifier(), column));
    }
    LogicalPlan plan = Plans.extend(query.plan(), copies);
    return new FromPart(
        plan, Scope.of(database, alias, new BoundQuery(plan, columns, query.allocator())));
  }
}
