package dev.skep.planner.optimise.subquery;

import static java.util.Objects.requireNonNull;

import dev.skep.engine.expression.Expression.Column;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Filter;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.optimise.Copies;
import dev.skep.planner.optimise.RewriteContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The distinct combinations of the outer columns that one subquery reads.
final class Domain {
  private final List<Column> columns = new ArrayList<>();
  private final BitSet ids;
  private final RewriteContext context;
  private LogicalPlan outer;
  private @Nullable Copies source;

  Domain(LogicalPlan outer, LogicalPlan subquery, RewriteContext context) {
    this.outer = outer;
    this.context = context;
    BitSet available = ColumnIds.output(outer);
    for (Column column : ColumnIds.free(subquery)) {
      if (available.get(column.id())) {
        columns.add(column);
      }
    }
    ids = ColumnIds.of(columns);
  }

  List<Column> columns() {
    return columns;
  }

  BitSet ids() {
    return ids;
  }

  /// The outer plan to join the subquery to, once all calls of [#next] are made.
  LogicalPlan outer() {
    return outer;
  }

  /// A plan that yields each combination once, under new ids.
  Copies.Copy next() {
    if (source == null) {
      outer = findSource(outer);
    }
    Copies.Copy copy = requireNonNull(source).next();
    Map<Column, Column> keys = new LinkedHashMap<>();
    columns.forEach(column -> keys.put(column, requireNonNull(copy.columns().get(column))));
    return new Copies.Copy(Plans.distinctRows(copy.plan(), keys.values()), keys);
  }

  /// Looks below the joins of earlier subqueries, since copying those would double the plan for
  /// each. More combinations than the outer rows have do no harm.
  private LogicalPlan findSource(LogicalPlan plan) {
    boolean passesLeftRows =
        plan instanceof Project
            || (plan instanceof Filter
                && !(plan.inputs().getFirst() instanceof LogicalPlan.Leaf)
                && isSubqueryJoin(plan.inputs().getFirst()))
            || (plan instanceof Join && isSubqueryJoin(plan));
    if (passesLeftRows) {
      List<LogicalPlan> inputs = new ArrayList<>(plan.inputs());
      if (inputs.getFirst().output().containsAll(columns)) {
        inputs.set(0, findSource(inputs.getFirst()));
        return Plans.withInputs(plan, inputs);
      }
    }
    source = new Copies(plan, context);
    return source.original();
  }

  private static boolean isSubqueryJoin(LogicalPlan plan) {
    return plan instanceof Project
        || (plan instanceof Join join
            && join.kind() != JoinKind.INNER
            && join.kind() != JoinKind.FULL);
  }
}
