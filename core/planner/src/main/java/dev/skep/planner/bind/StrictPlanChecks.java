package dev.skep.planner.bind;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.ScanColumn;
import dev.skep.planner.bind.scalar.QuerySettings;
import dev.skep.planner.bind.scalar.QuerySettings.StrictCheck;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Hive's optional refusals of plans that are likely to be costly by mistake.
final class StrictPlanChecks {
  private final boolean refusesProducts;
  private final boolean refusesWholeTables;

  /// The columns that some condition depends on, of the nodes visited so far.
  private final Set<Column> tested = new HashSet<>();

  /// The columns of each term of those conditions.
  private final List<Set<Column>> terms = new ArrayList<>();

  private StrictPlanChecks(QuerySettings settings) {
    refusesProducts = settings.isOn(StrictCheck.CARTESIAN_PRODUCT);
    refusesWholeTables = settings.isOn(StrictCheck.NO_PARTITION_FILTER);
  }

  static void check(LogicalPlan plan, QuerySettings settings) {
    StrictPlanChecks checks = new StrictPlanChecks(settings);
    if (checks.refusesProducts || checks.refusesWholeTables) {
      checks.visit(plan);
    }
  }

  private void visit(LogicalPlan plan) {
    if (plan instanceof LogicalPlan.Filter filter) {
      note(filter.predicate());
    } else if (plan instanceof LogicalPlan.Join join) {
      note(join.condition());
      checkLinked(join);
    } else if (plan instanceof LogicalPlan.Project project) {
      for (Assignment<Expression> assignment : project.assignments()) {
        trace(assignment.column(), assignment.value());
      }
    } else if (plan instanceof LogicalPlan.SetOperation operation) {
      for (LogicalPlan.Branch branch : operation.branches()) {
        for (int i = 0; i < branch.columns().size(); i++) {
          trace(operation.output().get(i), branch.columns().get(i));
        }
      }
    } else if (plan instanceof LogicalPlan.Scan scan) {
      checkFiltered(scan);
    }
    plan.inputs().forEach(this::visit);
  }

  private void note(Expression condition) {
    Expressions.addColumns(condition, tested);
    Expressions.conjuncts(condition).forEach(term -> terms.add(Expressions.columns(term)));
  }

  private void trace(Column column, Expression value) {
    if (tested.contains(column)) {
      Expressions.addColumns(value, tested);
    }
  }

  private void checkLinked(LogicalPlan.Join join) {
    Set<Column> right = new HashSet<>(join.right().output());
    if (refusesProducts
        && terms.stream()
            .allMatch(term -> right.containsAll(term) || Collections.disjoint(right, term))) {
      throw StrictCheck.CARTESIAN_PRODUCT.refuse("A join without a condition between its sides");
    }
  }

  private void checkFiltered(LogicalPlan.Scan scan) {
    List<Assignment<ScanColumn>> partitionColumns =
        scan.columns().stream()
            .filter(column -> column.value().origin() == ScanColumn.Origin.PARTITION)
            .toList();
    if (refusesWholeTables
        && !partitionColumns.isEmpty()
        && partitionColumns.stream().map(Assignment::column).noneMatch(tested::contains)) {
      throw StrictCheck.NO_PARTITION_FILTER.refuse(
          "Reading " + scan.table().name() + " without a condition on a partition column");
    }
  }
}
