package dev.skep.planner.lower;

import static java.util.Objects.requireNonNull;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.PhysicalPlan.HashJoin;
import dev.skep.engine.plan.PhysicalPlan.Project;
import dev.skep.engine.plan.PhysicalPlan.Scan;
import dev.skep.planner.logical.Plans;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// A physical plan that knows which logical column each of its positions holds.
final class Lowered {
  private final PhysicalPlan plan;
  private final List<Column> columns;
  private final Map<Column, Column> positions = new HashMap<>();

  Lowered(PhysicalPlan plan, List<Column> columns) {
    this.plan = plan;
    this.columns = columns;
    for (int i = 0; i < columns.size(); i++) {
      positions.putIfAbsent(columns.get(i), new Column(i, columns.get(i).type()));
    }
  }

  PhysicalPlan plan() {
    return plan;
  }

  List<Column> columns() {
    return columns;
  }

  Column position(Column column) {
    return requireNonNull(positions.get(column), () -> column + " is not among " + columns);
  }

  /// A logical expression as one over this plan's positions.
  Expression resolve(Expression expression) {
    return Expressions.mapColumns(expression, this::position);
  }

  /// A step over this one that yields the same columns.
  Lowered then(PhysicalPlan step) {
    return new Lowered(step, columns);
  }

  /// Those of the columns whose ids are in the set.
  List<Column> among(BitSet ids) {
    return columns.stream().filter(column -> ids.get(column.id())).toList();
  }

  /// Drops the other columns, ahead of a step that holds its input in memory.
  Lowered keep(BitSet ids) {
    List<Column> kept = among(ids);
    return kept.size() == columns.size() ? this : new Lowered(project(kept), kept);
  }

  /// A plan that yields these values. Merely picking columns adds no step where the last can do it.
  PhysicalPlan project(List<? extends Expression> values) {
    if (values.equals(columns)) {
      return plan;
    }
    List<Expression> resolved = Plans.map(values, this::resolve);
    if (!values.stream().allMatch(Column.class::isInstance)) {
      return new Project(plan, resolved);
    }
    if (plan instanceof Scan scan) {
      return new Scan(
          scan.source(),
          scan.columns(),
          scan.filter(),
          scan.joinFilters(),
          pick(scan.outputs(), resolved));
    }
    if (plan instanceof HashJoin join) {
      return new HashJoin(
          join.kind(),
          join.probe(),
          join.build(),
          join.keys(),
          join.residual(),
          join.joinFilters(),
          pick(join.outputs(), resolved));
    }
    if (plan instanceof Project project && Set.copyOf(resolved).size() == resolved.size()) {
      return new Project(project.input(), pick(project.expressions(), resolved));
    }
    return new Project(plan, resolved);
  }

  private static <T> List<T> pick(List<T> items, List<Expression> positions) {
    return Plans.map(positions, position -> items.get(((Column) position).id()));
  }
}
