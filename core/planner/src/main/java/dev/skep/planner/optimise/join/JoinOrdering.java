package dev.skep.planner.optimise.join;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.estimate.Estimator;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates;
import dev.skep.planner.optimise.join.JoinGraph.Condition;
import dev.skep.planner.optimise.join.JoinGraph.Equality;
import dev.skep.planner.optimise.join.JoinGraph.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/// Puts joins in their cheapest order, each with the side to build on its right. It follows
/// predicate push-down and column pruning, and may bring back RIGHT joins.
public final class JoinOrdering {
  private final JoinGraph graph;
  private final JoinSizes sizes;

  private JoinOrdering(JoinGraph graph, Estimator estimator) {
    this.graph = graph;
    sizes = new JoinSizes(graph, estimator);
  }

  public static LogicalPlan apply(LogicalPlan plan, Estimator estimator) {
    if (JoinGraph.isMovable(plan)) {
      JoinGraph graph = new JoinGraph(plan, input -> apply(input, estimator));
      JoinOrdering ordering = new JoinOrdering(graph, estimator);
      return ordering.build(new JoinSearch(graph, ordering.sizes).best());
    }
    LogicalPlan node = Plans.mapInputs(plan, input -> apply(input, estimator));
    return node instanceof Join join
            && join.kind() == JoinKind.FULL
            && estimator.rows(join.left()) < estimator.rows(join.right())
        ? new Join(JoinKind.FULL, join.right(), join.left(), join.condition())
        : node;
  }

  private LogicalPlan build(JoinTree tree) {
    JoinTree left = tree.left();
    JoinTree right = tree.right();
    if (left == null || right == null) {
      return Plans.filter(
          graph.relations().get(tree.firstRelation()).plan(),
          tests(condition -> condition.relations() == tree.relations()));
    }
    JoinGraph.Relation added = graph.relations().get(right.firstRelation());
    Join attachment = right.left() == null ? added.attachment() : null;
    if (attachment == null) {
      List<Expression> conjuncts = keys(left.relations(), right.relations());
      conjuncts.addAll(tests(condition -> condition.joins(left.relations(), right.relations())));
      return new Join(JoinKind.INNER, build(left), build(right), Expressions.and(conjuncts));
    }
    LogicalPlan joined =
        attachment.kind() == JoinKind.LEFT && left.rows() < right.rows()
            ? new Join(JoinKind.RIGHT, added.plan(), build(left), attachment.condition())
            : Plans.withInputs(attachment, List.of(build(left), added.plan()));
    return Plans.filter(
        joined,
        tests(
            condition ->
                condition.relations() == right.relations()
                    || condition.joins(left.relations(), right.relations())));
  }

  private List<Expression> tests(Predicate<Condition> isDue) {
    return graph.conditions().stream().filter(isDue).map(Condition::test).toList();
  }

  private List<Expression> keys(long left, long right) {
    List<Expression> keys = new ArrayList<>();
    for (Equality equality : graph.equalities()) {
      List<Term> onLeft = unequated(equality, left);
      List<Term> onRight = unequated(equality, right);
      for (int i = 0; i < onLeft.size(); i++) {
        for (int j = 0; j < onRight.size() && (i == 0 || j == 0); j++) {
          keys.add(
              Predicates.test(equality.operator(), onLeft.get(i).value(), onRight.get(j).value()));
        }
      }
    }
    return keys;
  }

  /// The terms within a set that have yet to be compared. Once two relations have met, all their
  /// terms are equal, and that of the largest stands for them, since a join filter gains most
  /// there.
  private List<Term> unequated(Equality equality, long set) {
    List<Term> terms = new ArrayList<>(equality.terms());
    terms.removeIf(term -> (set >>> term.relation() & 1) == 0);
    return Long.bitCount(equality.relations() & set) < 2
        ? terms
        : List.of(
            Collections.max(
                terms, Comparator.comparingDouble(term -> sizes.inputRows(term.relation()))));
  }
}
