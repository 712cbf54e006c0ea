package dev.skep.planner.optimise.join;

import static java.util.Objects.requireNonNull;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Filter;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Joins that may be done in any order, taken apart. Sets of relations are bit masks.
final class JoinGraph {
  private static final int MAX_RELATIONS = Long.SIZE - 1;

  /// @param attachment the outer, semi, anti or mark join whose right input this is. Such a
  ///   relation is joined alone, with that join's condition, to a set that holds `needs`
  record Relation(LogicalPlan plan, @Nullable Join attachment, long needs) {}

  /// A value that is computed from one relation.
  record Term(Expression value, int relation) {}

  /// Terms that are all equal, so that any two of them make a join key.
  record Equality(String operator, List<Term> terms, long relations) {}

  /// Any other condition, which is tested as soon as its relations are together.
  record Condition(Expression test, long relations, boolean isKey) {
    /// Whether it reads both sets and nothing else.
    boolean joins(long left, long right) {
      return covers(left | right, relations) && (relations & left) != 0 && (relations & right) != 0;
    }
  }

  private final List<Relation> relations = new ArrayList<>();
  private final List<Equality> equalities = new ArrayList<>();
  private final List<Condition> conditions = new ArrayList<>();
  private final Map<Column, Integer> owners = new HashMap<>();
  private final List<Expression> conjuncts = new ArrayList<>();
  private final UnaryOperator<LogicalPlan> orderInput;
  private int joins;

  /// @param orderInput orders the joins within a relation
  JoinGraph(LogicalPlan root, UnaryOperator<LogicalPlan> orderInput) {
    this.orderInput = orderInput;
    add(root);
    conjuncts.forEach(this::addCondition);
  }

  /// Whether the node is a join that can change places with others, or a filter over one. A SINGLE
  /// join stays, so that it fails for no row that the joins before it drop.
  static boolean isMovable(LogicalPlan plan) {
    return plan instanceof Filter filter
        ? Expressions.isDeterministic(filter.predicate()) && isMovable(filter.input())
        : plan instanceof Join join
            && join.kind() != JoinKind.FULL
            && join.kind() != JoinKind.RIGHT
            && join.kind() != JoinKind.SINGLE
            && Expressions.isDeterministic(join.condition());
  }

  List<Relation> relations() {
    return relations;
  }

  List<Equality> equalities() {
    return equalities;
  }

  List<Condition> conditions() {
    return conditions;
  }

  static boolean covers(long set, long part) {
    return (part & ~set) == 0;
  }

  long relationsOf(Expression expression) {
    long set = 0;
    for (Column column : Expressions.columns(expression)) {
      set |= 1L << requireNonNull(owners.get(column));
    }
    return set;
  }

  /// Gives the relations that the plan is made of.
  private long add(LogicalPlan plan) {
    if (!isMovable(plan) || joins == MAX_RELATIONS - 1) {
      return addRelation(plan, null, 0);
    }
    if (plan instanceof Filter filter) {
      conjuncts.addAll(Expressions.conjuncts(filter.predicate()));
      return add(filter.input());
    }
    Join join = (Join) plan;
    joins++;
    long left = add(join.left());
    if (join.kind() == JoinKind.INNER) {
      conjuncts.addAll(Expressions.conjuncts(join.condition()));
      return left | add(join.right());
    }
    return left | addRelation(join.right(), join, left);
  }

  private long addRelation(LogicalPlan plan, @Nullable Join attachment, long left) {
    int index = relations.size();
    plan.output().forEach(column -> owners.put(column, index));
    long needs = 0;
    if (attachment != null) {
      if (attachment.mark() != null) {
        owners.put(attachment.mark(), index);
      }
      needs = relationsOf(attachment.condition()) & left;
    }
    relations.add(new Relation(orderInput.apply(plan), attachment, needs));
    return 1L << index;
  }

  private void addCondition(Expression conjunct) {
    Comparison comparison = Comparison.of(conjunct);
    boolean isKey = false;
    if (comparison != null && comparison.isEquality()) {
      long left = relationsOf(comparison.left());
      long right = relationsOf(comparison.right());
      isKey = left != 0 && right != 0 && (left & right) == 0;
      if (isKey && isOnePlainRelation(left) && isOnePlainRelation(right)) {
        addEquality(
            comparison.operator(),
            new Term(comparison.left(), Long.numberOfTrailingZeros(left)),
            new Term(comparison.right(), Long.numberOfTrailingZeros(right)));
        return;
      }
    }
    long read = relationsOf(conjunct);
    conditions.add(new Condition(conjunct, read == 0 ? 1 : read, isKey));
  }

  private boolean isOnePlainRelation(long set) {
    return Long.bitCount(set) == 1
        && relations.get(Long.numberOfTrailingZeros(set)).attachment() == null;
  }

  /// Only equalities within one type are chained.
  private void addEquality(String operator, Term left, Term right) {
    Set<Term> terms = new LinkedHashSet<>(List.of(left, right));
    long set = 1L << left.relation() | 1L << right.relation();
    for (Equality known : List.copyOf(equalities)) {
      if (known.operator().equals(operator)
          && (known.terms().contains(left) || known.terms().contains(right))
          && Plans.concat(terms, known.terms()).stream()
              .allMatch(term -> term.value().type().equals(left.value().type()))) {
        equalities.remove(known);
        terms.addAll(known.terms());
        set |= known.relations();
      }
    }
    equalities.add(new Equality(operator, List.copyOf(terms), set));
  }
}
