package dev.skep.planner.lower;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.NodeExpressions;
import dev.skep.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// What the steps above a node ask of it.
///
/// @param columns the ids of the columns that they read; it may hold ids of other nodes too
/// @param filters of joins above. A row that fails one cannot reach the result, so it may be
///   dropped
record Demand(BitSet columns, List<Demand.KeyTest> filters) {
  /// A join's run-time filter on its way down to the scans.
  ///
  /// @param column what the join's key is called here
  /// @param buildRows about how many keys the filter is made from
  record KeyTest(int id, Column column, double buildRows) {
    KeyTest on(Column other) {
      return new KeyTest(id, other, buildRows);
    }
  }

  static Demand of(Collection<? extends Expression> values) {
    return new Demand(ColumnIds.of(values), List.of());
  }

  boolean reads(Column column) {
    return columns.get(column.id());
  }

  /// Also the columns that a node itself reads.
  Demand plus(LogicalPlan node) {
    BitSet more = (BitSet) columns.clone();
    NodeExpressions.forEach(node, read -> ColumnIds.add(read, more));
    return new Demand(more, filters);
  }

  Demand withFilters(List<KeyTest> others) {
    return new Demand(columns, others);
  }

  /// Keeps the filters on some columns only.
  Demand filteringOnly(Collection<Column> passed) {
    return withFilters(filtersThrough(column -> passed.contains(column) ? column : null));
  }

  /// The filters whose column is a copy of an input column, now on that column.
  ///
  /// @param source gives a column's value in terms of the input, if it has one
  List<KeyTest> filtersThrough(Function<Column, @Nullable Expression> source) {
    List<KeyTest> passed = new ArrayList<>();
    for (KeyTest filter : filters) {
      Expression value = source.apply(filter.column());
      if (value != null && Predicates.withoutWidening(value) instanceof Column column) {
        passed.add(filter.on(column));
      }
    }
    return passed;
  }
}
