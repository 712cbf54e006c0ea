package dev.skep.planner.optimise;

import static java.util.Objects.requireNonNull;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Apply;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Branch;
import dev.skep.planner.logical.LogicalPlan.GroupingSets;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.LogicalPlan.Limit;
import dev.skep.planner.logical.LogicalPlan.SetOperation;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.List;

/// Removes the work that an input without rows, or of one empty row, makes needless.
public final class EmptyInputs {
  private EmptyInputs() {}

  public static LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan node = Plans.mapInputs(plan, EmptyInputs::apply);
    return switch (node) {
      case LogicalPlan.Leaf _, Apply _ -> node;
      case Join join -> join(join);
      case SetOperation union -> union(union);
      case Aggregate aggregate when aggregate.keys().isEmpty() -> node;
      case GroupingSets sets when sets.sets().contains(List.of()) -> node;
      case Limit limit when limit.count() == 0 -> Plans.noRows(node.output());
      case LogicalPlan.Unary unary ->
          Plans.isEmpty(unary.input()) ? Plans.noRows(node.output()) : node;
    };
  }

  private static LogicalPlan union(SetOperation union) {
    List<Branch> branches = new ArrayList<>(union.branches());
    branches.removeIf(branch -> Plans.isEmpty(branch.plan()));
    return switch (branches.size()) {
      case 0 -> Plans.noRows(union.output());
      case 1 ->
          Plans.project(branches.getFirst().plan(), union.output(), branches.getFirst().columns());
      default -> Plans.unionAll(union.output(), branches);
    };
  }

  private static LogicalPlan join(Join join) {
    if (join.kind() == JoinKind.INNER && join.left().equals(Plans.oneRow())) {
      return Plans.filter(join.right(), Expressions.conjuncts(join.condition()));
    }
    if (Plans.isEmpty(join.left())) {
      return join.kind() == JoinKind.FULL
          ? withNulls(join.right(), join.left())
          : Plans.noRows(join.output());
    }
    if (!Plans.isEmpty(join.right())) {
      return join;
    }
    return switch (join.kind()) {
      case INNER, SEMI -> Plans.noRows(join.output());
      case LEFT, FULL, SINGLE -> withNulls(join.left(), join.right());
      case ANTI -> join.left();
      case MARK -> Plans.extend(join.left(), requireNonNull(join.mark()), Expression.FALSE);
      case RIGHT -> join;
    };
  }

  private static LogicalPlan withNulls(LogicalPlan kept, LogicalPlan empty) {
    return Plans.extend(
        kept,
        Plans.map(
            empty.output(), column -> new Assignment<>(column, new Literal(column.type(), null))));
  }
}
